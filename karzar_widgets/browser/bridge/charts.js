/** Draws each `data-figure` element with Plotly, again when its figure or its size changes. */
import { loadPlotly } from "./assets.js";

const ROOMY_PX = 520;

export class Charts {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** @type {Map<HTMLElement, string>} What each chart now shows. */
    this.drawn = new Map();
    this.sizes = new ResizeObserver(() => this.drawn.forEach((_, node) => this.draw(node)));
  }

  /** @param {HTMLElement} root */
  update(root) {
    for (const node of this.drawn.keys()) if (!root.contains(node)) this.drop(node);
    for (const node of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-figure]"))) {
      if (!this.drawn.has(node)) this.drawn.set(node, "");
      this.sizes.observe(node);
      this.draw(node);
    }
  }

  /** @param {HTMLElement} node */
  async draw(node) {
    const plotly = await loadPlotly(this.model).catch(() => node.classList.add("failed"));
    const { clientWidth: width, clientHeight: height, dataset: { figure = "" } } = node;
    const wanted = `${width} ${height} ${figure}`;
    if (!plotly || !width || !this.drawn.has(node) || this.drawn.get(node) === wanted) return;
    this.drawn.set(node, wanted);
    // A figure's `roomy` holds the layout that it prefers where there is room, such as larger type.
    const { data, layout, roomy } = JSON.parse(figure);
    if (width >= ROOMY_PX) Object.assign(layout, roomy);
    await plotly.react(node, data, { ...layout, width, height }, { displayModeBar: false, showTips: false });
  }

  /** @param {HTMLElement} node */
  drop(node) {
    if (this.drawn.get(node)) loadPlotly(this.model).then((plotly) => plotly.purge(node));
    this.drawn.delete(node);
    this.sizes.unobserve(node);
  }

  close() {
    for (const node of this.drawn.keys()) this.drop(node);
  }
}

/**
 * Idiomorph must leave alone what Plotly has drawn; only the figure crosses over.
 * @param {Node} old
 * @param {Node} fresh
 */
export function keepCharts(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement && old.dataset.figure)) return true;
  old.dataset.figure = fresh.dataset.figure;
  return false;
}
