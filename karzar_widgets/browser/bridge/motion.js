/** Flies each `data-move` element from where it was before a morph, and pops in the new ones.
 * Starts the stylesheet's animations afresh in each `data-play` element whose value has changed. */

const FLIGHT_MS = 420;
const STAGGER_MS = 70;
/** @type {WeakMap<HTMLElement, Animation[]>} */
const flights = new WeakMap();

/** @param {HTMLElement} root */
function movers(root) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return still ? [] : /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-move]")]);
}

/** @type {WeakMap<Element, string | undefined>} */
const played = new WeakMap();

/** A morph may keep an element for a new event, whose animations have then already run. @param {HTMLElement} root */
export function replay(root) {
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-play]"))) {
    if (played.has(element) && played.get(element) !== element.dataset.play) {
      element.style.display = "none";
      // Asking brings the styles up to date, which ends the old animations.
      element.getAnimations();
      element.style.display = "";
    }
    played.set(element, element.dataset.play);
  }
}

/** @param {HTMLElement} root */
export function rememberPlaces(root) {
  for (const flight of flights.get(root) ?? []) flight.cancel();
  return new Map(movers(root).map((element) => [element.dataset.move, element.getBoundingClientRect()]));
}

/**
 * @param {HTMLElement} root
 * @param {Map<string | undefined, DOMRect>} before
 */
export function animateFrom(root, before) {
  // Every rectangle is read before any animation starts, so that the page is laid out once.
  const placed = movers(root).map((element) => ({ element, now: element.getBoundingClientRect() }));
  /** @type {Animation[]} */
  const started = [];
  flights.set(root, started);
  let arrivals = 0;
  for (const { element, now } of placed) {
    const stayed = before.get(element.dataset.move);
    const origins = (element.dataset.from ?? "").split(" ").map((key) => before.get(key));
    const old = [stayed, ...origins].find((rect) => rect?.width);
    if (!now.width) continue;
    let start = { transform: "scale(0.4)", opacity: 0 };
    if (old) {
      const x = old.x + old.width / 2 - now.x - now.width / 2;
      const y = old.y + old.height / 2 - now.y - now.height / 2;
      if (Math.hypot(x, y, old.height - now.height) < 3) continue;
      start = { transform: `translate(${x}px, ${y}px) scale(${old.height / now.height})`, opacity: stayed ? 1 : 0 };
    }
    const delay = stayed ? 0 : STAGGER_MS * Math.min(arrivals++, 8);
    const timing = { duration: FLIGHT_MS, delay, easing: "ease-out", fill: /** @type {const} */ ("backwards") };
    started.push(element.animate([start, { transform: "none", opacity: 1 }], timing));
  }
}
