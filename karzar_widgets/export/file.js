/** The host of a single file: it answers the bridge from recordings, and keeps nothing in the browser. */
import { Address } from "../browser/bridge/address.js";
import { loadPlotly } from "../browser/bridge/assets.js";
import { render } from "../browser/bridge/main.js";
import { Marks } from "./marks.js";
import { HostModel, unpacked } from "./model.js";
import { Recording } from "./recording.js";
import { recordedText, withTyped } from "./typed.js";

/** @param {string} base64 */
const unpackedText = (base64) => unpacked(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]).stream());

/** The font and the emblems are in the document's styles already. @param {string} name */
async function heldAsset(name) {
  const packed = name.includes("plotly") && document.getElementById("plotly")?.textContent;
  if (!packed) throw new Error(`${name} is not in this file`);
  return unpackedText(packed).blob();
}

/** @param {HTMLElement} el */
async function play(el) {
  /** @type {{recording: string, notes: Record<string, string>}} */
  const held = JSON.parse(el.querySelector(":scope > script")?.textContent ?? "");
  const recording = new Recording(await unpackedText(held.recording).json());
  let state = 0;
  // The dialog of a rule, over that state.
  let note = "";
  let typed = "";
  let marks = new Marks();
  // In another's page, the focus and the history are theirs.
  const isAlone = window === top && el.matches(".alone > *");
  const close = () => /** @type {HTMLElement | null} */ (el.querySelector("button[data-action=close]:not([inert] *)"))?.click();
  // A file has one address. Only a dialog gets an entry in the history, so that Back closes it and not the file.
  const address = isAlone ? new Address(() => {}, close, new AbortController().signal) : null;
  address?.follow();

  function show(answers = "") {
    const { frame, css } = recording.frame(state);
    frame.html = withTyped(marks.seen(frame.html), typed);
    const covered = note && { html: frame.html.replace("<div ", "<div inert ") + note, tick_ms: null };
    model.show({ ...frame, ...covered, answers }, css);
    address?.write({ ...frame, route: "/", new_entry: false }, Boolean(note) || frame.html.includes(' role="dialog"'));
  }

  /** @param {Message} ask */
  function take(ask) {
    const spellings = ask.text !== undefined && el.querySelector("[data-spellings]")?.getAttribute("data-spellings");
    if (spellings) typed = ask.text ?? "";
    if (ask.action === "restart") marks = new Marks();
    state = recording.after(state, spellings ? { ...ask, text: recordedText(typed, JSON.parse(spellings)) } : ask) ?? state;
  }

  /** @param {Message} ask */
  function answer(ask) {
    if (ask.route && Object.hasOwn(held.notes, ask.route)) note = held.notes[ask.route];
    else if (!note) take(ask);
    else if (ask.action === "close") note = "";
    show(ask.id);
  }

  const model = new HostModel((message) => queueMicrotask(() => message.id && answer(message)), heldAsset);
  model.state._follows_url = false;
  show();
  el.replaceChildren();
  render({ model, el });
  el.addEventListener("click", ({ target }) => {
    const box = target instanceof Element && target.closest("[role=checkbox]:not([data-action])");
    if (box) box.setAttribute("aria-checked", String(box.getAttribute("aria-checked") !== "true"));
  });
  // So that the arrow keys work at once.
  if (isAlone) el.querySelector("div")?.focus({ preventScroll: true });
}

/** A notebook's own figure. @param {HTMLElement} el */
async function plot(el) {
  const { data, layout, frames } = JSON.parse(el.dataset.plotly ?? "");
  const plotly = await loadPlotly(new HostModel(() => {}, heldAsset));
  await plotly.react(el, { data, layout, frames, config: { responsive: true, displayModeBar: false } });
}

for (const el of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-embed]"))) play(el);
for (const el of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-plotly]"))) plot(el);
