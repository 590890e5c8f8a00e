/** Answers taps from what recording.py has tried ahead of time. */

/** @typedef {string | number | unknown[]} Tree `Fragments` in markup.py writes them. */
/**
 * @typedef {object} Recorded Each list but `kinds` and `presses` has an item for each state.
 * @property {Tree[]} html
 * @property {string[]} context
 * @property {(number | null)[]} tick_ms
 * @property {(string | null)[]} route
 * @property {number[]} kind
 * @property {{css: string, actions: Record<string, boolean>}[]} kinds
 * @property {(number | null)[][]} after A press, the state that it leads to, the next press, and so on.
 * @property {(string | null)[][]} presses
 * @property {Record<string, number>} routes
 */

export class Recording {
  /** @param {Recorded} data */
  constructor(data) {
    this.data = data;
    this.routes = new Map(Object.entries(data.routes));
    this.presses = new Map(data.presses.map((press, number) => [JSON.stringify(press), number]));
    /** @type {unknown[]} */
    const earlier = [];
    /** @type {(tree: any) => unknown} */
    const linked = (tree) => (typeof tree === "number" ? earlier[tree] : earlier[earlier.push(Array.isArray(tree) ? tree.map(linked) : tree) - 1]);
    this.trees = data.html.map(linked);
  }

  /** @param {string} route */
  open(route) {
    return this.routes.get(route);
  }

  /**
   * As in session/taps.py, a tap on a screen or a control that has gone changes nothing.
   * @param {number} state
   * @param {Ask} ask
   * @returns {number | undefined} Nothing, if the outcome was not recorded.
   */
  after(state, { route, action, value, text, context = this.data.context[state] }) {
    if (route !== undefined) return this.pressed(state, ["", route, null]) ?? this.open(route);
    if (!action) return state;
    const { actions } = this.data.kinds[this.data.kind[state]];
    if (!Object.hasOwn(actions, action)) return undefined;
    if (!actions[action] && context !== this.data.context[state]) return state;
    const to = this.pressed(state, [action, value, text]);
    return to === null ? undefined : (to ?? state);
  }

  /**
   * @param {number} state
   * @param {unknown[]} what
   * @returns {number | null | undefined} `null` if it was left out, and nothing if there is no such control.
   */
  pressed(state, what) {
    const press = this.presses.get(JSON.stringify(what));
    const pairs = this.data.after[state];
    const at = pairs.findIndex((each, place) => place % 2 === 0 && each === press);
    return at < 0 ? undefined : pairs[at + 1];
  }

  /**
   * @param {number} state
   * @returns {{frame: Frame, css: string}} The host fills in `answers`.
   */
  frame(state) {
    const { context, tick_ms, route, kind, kinds } = this.data;
    const html = /** @type {any[]} */ ([this.trees[state]]).flat(Infinity).join("");
    const frame = { html, context: context[state], tick_ms: tick_ms[state], route: route[state], answers: "", new_entry: false };
    return { frame, css: kinds[kind[state]].css };
  }
}
