/** Shows the kernel's HTML and returns the learner's actions. It knows no rule and no page. */
import { loadLook } from "./assets.js";
import { Charts, keepCharts } from "./charts.js";
import { holdFocus, isTyping, listen } from "./controls.js";
import { listenForDrags } from "./drag.js";
import { animateFrom, rememberPlaces } from "./motion.js";
import { Requests } from "./requests.js";
import { Stored } from "./storage.js";
import { Typing } from "./typing.js";

const LOOK_PATIENCE_MS = 1500;
const APP_NAME = "بازی‌نامه";

/** Most of a page is the same in the next step, and is skipped. @type {(old: Node, fresh: Node) => boolean} */
const beforeNodeMorphed = (old, fresh) => !old.isEqualNode(fresh) && keepCharts(old, fresh);

const routeInUrl = () => location.hash.slice(1) || "/";

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const pageStyle = el.appendChild(document.createElement("style"));
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "kz", dir: "rtl", lang: "fa", tabIndex: -1 });
  // JupyterLab leaves the keys of such an element alone.
  root.dataset.lmSuppressShortcuts = "true";
  const isApp = model.get("_follows_url");
  const life = new AbortController();
  const stored = isApp ? new Stored() : null;
  const requests = new Requests(model, stored);
  const typing = isApp ? new Typing(root) : null;
  const charts = new Charts(model);
  const focusMemory = {};
  /** @type {Likely | null} */
  let likely = null;
  let painted = "";
  /** @type {string | null | undefined} */
  let scrolledTo;
  let tick = 0;
  // A first screen without its font and emblems would jump when they came.
  let hasLook = false;

  // The route that the kernel was last asked for, or that we last wrote.
  let knownRoute = "";

  const openUrl = () => requests.send({ route: (knownRoute = routeInUrl()) });

  /** @param {Frame} frame */
  function writeUrl({ route, new_entry }) {
    // A link that was just followed must not be written over, even before its event has come.
    const isOvertaken = routeInUrl() !== knownRoute || requests.isLeaving;
    if (route === null || route === knownRoute || isOvertaken) return;
    try {
      history[new_entry ? "pushState" : "replaceState"](null, "", `#${route}`);
      knownRoute = routeInUrl();
    } catch {
      // Safari refuses a burst of changes; the next step writes the URL again.
    }
  }

  /** @type {Act} */
  function act(action, value, field) {
    const isForeseen = !requests.awaited && likely?.after[0] === action && likely.after[1] === value;
    if (likely && isForeseen) {
      paint(likely.frame);
      writeUrl(likely.frame);
    }
    likely = null;
    requests.send({ action, value, field });
  }

  const reportStorage = () => act("storage", "", "storage");

  /** @param {Likely} message */
  function foresee(message) {
    if (message.after) likely = message;
  }

  /** @param {Frame} frame */
  function paint(frame) {
    clearTimeout(tick);
    if (frame.tick_ms) tick = setTimeout(() => requests.awaited || act("tick", ""), frame.tick_ms);
    if (frame.html === painted) return;
    painted = frame.html;
    if (pageStyle.textContent !== model.get("_page_css")) pageStyle.textContent = model.get("_page_css");
    const page = () => /** @type {HTMLElement | null} */ (root.querySelector("[data-page]"))?.dataset;
    const pathBefore = page()?.page;
    const restoreFocus = holdFocus(root, focusMemory);
    const places = rememberPlaces(root);
    // A slider that has moved on must not jump back to an older answer.
    const isSliding = document.activeElement instanceof HTMLInputElement && requests.waiting.some((ask) => ask.field);
    Idiomorph.morph(root, frame.html, { morphStyle: "innerHTML", restoreFocus: false, ignoreActiveValue: isTyping() || isSliding, callbacks: { beforeNodeMorphed } });
    restoreFocus();
    if (page()?.page === pathBefore) {
      animateFrom(root, places);
    } else if (isApp) {
      document.title = [page()?.title, APP_NAME].filter(Boolean).join(" | ");
      scrollTo(0, 0);
    }
    const spot = root.querySelector("[data-scroll-to]");
    const spotName = spot?.getAttribute("data-scroll-to");
    if (spot && spotName !== scrolledTo) spot.scrollIntoView({ block: "nearest" });
    scrolledTo = spotName;
    charts.update(root);
  }

  function receive() {
    const frame = model.get("_frame");
    const isAnswer = frame.answers === requests.awaited;
    if (hasLook && frame.html) paint(frame);
    if (isAnswer) {
      writeUrl(frame);
      requests.release();
    }
    if (painted && !requests.awaited) typing?.restore();
  }

  function change() {
    likely = null;
    // Also an answer that comes too late to be awaited: the kernel will not send its writes again.
    if (stored?.write(model.get("_frame").store ?? {})) reportStorage();
    receive();
  }

  const suspend = () => typing?.keep();

  function resume() {
    requests.forget();
    typing?.expect();
    openUrl();
  }

  listen(root, isApp ? document : root, act, isApp ? null : (route) => requests.send({ route }), life.signal);
  listenForDrags(root, act, life.signal);
  model.on("change:_frame", change);
  model.on("msg:custom", foresee);
  if (isApp) {
    addEventListener("hashchange", openUrl, { signal: life.signal });
    stored?.watch(reportStorage, life.signal);
    addEventListener("pagehide", (event) => event.persisted || typing?.handOver(), { signal: life.signal });
    model.on("disconnect", suspend);
    model.on("reconnect", resume);
    typing?.expect();
    openUrl();
  }
  Promise.race([loadLook(model), new Promise((done) => setTimeout(done, LOOK_PATIENCE_MS))]).then(() => {
    hasLook = !life.signal.aborted;
    receive();
  });

  return () => {
    life.abort();
    model.off("change:_frame", change);
    model.off("msg:custom", foresee);
    model.off("disconnect", suspend);
    model.off("reconnect", resume);
    clearTimeout(tick);
    clearTimeout(requests.timer);
    charts.close();
    root.remove();
    pageStyle.remove();
  };
}

export default { render };
