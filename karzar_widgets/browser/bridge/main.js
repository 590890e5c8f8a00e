/** Shows the kernel's HTML and returns the learner's actions. It knows no rule and no page. */
import { Address } from "./address.js";
import { loadLook } from "./assets.js";
import { Charts, keepCharts } from "./charts.js";
import { holdFocus, isTyping, listen } from "./controls.js";
import { listenForDrags } from "./drag.js";
import { animateFrom, rememberPlaces, replay } from "./motion.js";
import { Notice } from "./notice.js";
import { isTyped, Requests } from "./requests.js";
import { shareLink, shareText } from "./share.js";
import { Shield } from "./shield.js";
import { Stored } from "./storage.js";
import { Typing } from "./typing.js";

const LOOK_PATIENCE_MS = 1500;
const APP_NAME = "بازی‌نامه";

/** Most of a page is the same in the next step, and is skipped. @type {(old: Node, fresh: Node) => boolean} */
const beforeNodeMorphed = (old, fresh) => !old.isEqualNode(fresh) && keepCharts(old, fresh);

/** A slider, or a field that was left, shows what the page kept, though its markup has not changed. @param {HTMLElement} root */
function dropRefusedValues(root) {
  for (const field of root.querySelectorAll("input")) {
    const wasLeft = field.dataset.on === "change" && field !== document.activeElement;
    if (wasLeft || field.type === "range") field.value = field.defaultValue;
  }
}

/** @param {{model: Model, el: HTMLElement}} context */
export function render({ model, el }) {
  const pageStyle = el.appendChild(document.createElement("style"));
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "kz", dir: "rtl", lang: "fa", tabIndex: -1 });
  // JupyterLab leaves the keys of such an element alone.
  root.dataset.lmSuppressShortcuts = "true";
  const isApp = model.get("_follows_url");
  root.classList.toggle("has-link", isApp && location.protocol.startsWith("http"));
  const life = new AbortController();
  const stored = isApp ? new Stored() : null;
  const notice = new Notice(el);
  const requests = new Requests(model, stored, notice);
  const open = (/** @type {string} */ route) => requests.send({ route });
  const address = isApp ? new Address(open, () => act({ action: "close" }), life.signal) : null;
  const shield = new Shield(root, life.signal);
  const typing = isApp ? new Typing(root) : null;
  const charts = new Charts(model);
  const focusMemory = {};
  /** @type {Likely | null} */
  let likely = null;
  let painted = "";
  // Whether the last paint left out the value of the field in use, which the same screen must then still bring.
  let owesValue = false;
  /** @type {string | null | undefined} */
  let scrolledTo;
  let tick = 0;
  // A first screen without its font and emblems would jump when they came.
  let hasLook = false;

  // Of the screen that is showing, and of the one on which the finger last came down.
  let context = "";
  let touchedContext = "";

  /** @param {Frame} frame */
  function writeUrl(frame) {
    if (!requests.isLeaving) address?.write(frame, frame.html.includes(' role="dialog"'));
  }

  /** @type {Act} */
  function act(ask, click) {
    if (ask.action === "share") return void shareLink(model.get("_frame").address, ask.value, (text) => notice.say(text));
    if (ask.action === "share-text") return void shareText(ask.value ?? "", (text) => notice.say(text));
    const tap = { ...ask, context: click?.detail || ask.isDrop ? touchedContext : context };
    if (likely && likely.after === tap.action && tap.context === context && !requests.awaited) {
      paint(likely.frame);
      writeUrl(likely.frame);
    }
    likely = null;
    requests.send(tap);
  }

  const reportStorage = () => requests.send({});

  /** @param {Likely} message */
  function foresee(message) {
    if (message.after) likely = message;
  }

  /** @param {Frame} frame */
  function paint(frame) {
    clearTimeout(tick);
    if (frame.tick_ms) tick = setTimeout(() => requests.awaited || act({ action: "tick" }), frame.tick_ms);
    context = frame.context;
    // A slider that has moved on must not jump back to an older answer.
    const isSliding = document.activeElement instanceof HTMLInputElement && requests.waiting.some(isTyped);
    const ignoreActiveValue = isTyping() || isSliding;
    if (frame.html === painted && (ignoreActiveValue || !owesValue)) return;
    [painted, owesValue] = [frame.html, ignoreActiveValue];
    if (pageStyle.textContent !== model.get("_page_css")) pageStyle.textContent = model.get("_page_css");
    const page = () => /** @type {HTMLElement | null} */ (root.querySelector("[data-page]"))?.dataset;
    const pathBefore = page()?.page;
    const restoreFocus = holdFocus(root, focusMemory);
    const guardFinger = shield.watch();
    const places = rememberPlaces(root);
    Idiomorph.morph(root, frame.html, { morphStyle: "innerHTML", restoreFocus: false, ignoreActiveValue, callbacks: { beforeNodeMorphed } });
    restoreFocus();
    const isSamePage = page()?.page === pathBefore;
    if (isApp && !isSamePage) {
      document.title = [page()?.title, APP_NAME].filter(Boolean).join(" | ");
      scrollTo(0, 0);
    }
    const spot = root.querySelector("[data-scroll-to]");
    const spotName = spot?.getAttribute("data-scroll-to");
    if (spot && spotName !== scrolledTo) spot.scrollIntoView({ block: "nearest" });
    scrolledTo = spotName;
    guardFinger();
    replay(root);
    if (isSamePage) animateFrom(root, places);
    charts.update(root);
  }

  function receive() {
    const frame = model.get("_frame");
    const isAnswer = frame.answers === requests.awaited;
    if (hasLook && frame.html) paint(frame);
    if (frame.html && (isAnswer || !requests.awaited)) writeUrl(frame);
    requests.answered(frame.answers);
    if (isAnswer && !requests.awaited) dropRefusedValues(root);
    if (painted && !requests.awaited) typing?.restore();
  }

  function change() {
    likely = null;
    const { notice: text, store = {} } = model.get("_frame");
    if (text) notice.say(text);
    // Also an answer that comes too late to be awaited: the kernel will not send its writes again.
    if (stored?.write(store)) reportStorage();
    receive();
  }

  const suspend = () => typing?.keep();

  function resume() {
    requests.forget();
    typing?.expect();
    address?.follow();
  }

  root.addEventListener("pointerdown", () => (touchedContext = context), { capture: true, signal: life.signal });
  listen(root, isApp ? document : root, act, isApp ? null : open, () => Boolean(requests.awaited), life.signal);
  listenForDrags(root, act, life.signal);
  model.on("change:_frame", change);
  model.on("msg:custom", foresee);
  if (isApp) {
    stored?.watch(reportStorage, life.signal);
    addEventListener("pagehide", (event) => event.persisted || typing?.handOver(), { signal: life.signal });
    model.on("disconnect", suspend);
    model.on("reconnect", resume);
    typing?.expect();
    address?.follow();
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
    notice.holder.remove();
    pageStyle.remove();
  };
}

export default { render };
