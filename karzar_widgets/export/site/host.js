/** The site's page as a host: it answers from recordings until the worker's Python has caught up. */
import { render } from "../../browser/bridge/main.js";
import { HostModel } from "../model.js";
import { Recording } from "../recording.js";
import { download, reloadIfReplaced } from "./download.js";
import { install, watchInstalls } from "./install.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Site} */
const site = JSON.parse(element("site").textContent ?? "");
const waiting = element("waiting");
const fileOf = (/** @type {string} */ name) => download(site.files[name].url, (bytes) => waiting.classList.toggle("is-cut", bytes === null));
const model = new HostModel(hear, async (name) => new Blob([await fileOf(name)]));

/** @type {Map<string, Promise<Recording>>} */
const recordings = new Map();
/** @type {{recording: Recording, state: number} | null} What is showing, while that is a recorded frame. */
let playing = null;
let played = Promise.resolve();
/** @type {Worker | null} */
let worker = null;
/** @type {string[]} The worker hears every message, so that it ends up where the learner is. */
const unsent = [];
let lastAsked = "";
let isStarted = false;
let isLive = false;
/** @type {Record<string, string>} Each folder's styles. */
let sheets = {};
/** @type {Record<string, string | null>} What Python stored while it was catching up. */
let owed = {};

/** @param {string} key */
function isStored(key) {
  try {
    return localStorage.getItem(`karzar:${key}`) !== null;
  } catch {
    return false;
  }
}

/** @param {string} route */
async function openRecorded(route) {
  const path = route.split("?")[0];
  const reel = site.reels.find(({ paths, unless_stored }) => paths.includes(path) && !unless_stored.some(isStored));
  if (!reel) return null;
  if (!recordings.has(reel.name)) {
    recordings.set(reel.name, fileOf(reel.name).then((bytes) => new Recording(JSON.parse(new TextDecoder().decode(bytes)))));
  }
  const recording = /** @type {Recording} */ (await recordings.get(reel.name));
  const state = recording.open(route);
  return state === undefined ? null : { recording, state };
}

/** @param {Message} request */
async function play(request) {
  if (request.route !== undefined) {
    playing = await openRecorded(request.route);
  } else if (playing && request.action) {
    const state = playing.recording.after(playing.state, request);
    playing = state === undefined ? null : { ...playing, state };
  }
  if (isLive) return;
  // With no frame to show, it is answered all the same, so that Back to a recorded screen need not wait.
  const { frame = { html: "" }, css = "" } = playing?.recording.frame(playing.state) ?? {};
  waiting.hidden = Boolean(playing);
  model.show(/** @type {Frame} */ ({ ...frame, answers: request.id }), css);
  // Python's download must not hold up the first screen's font and emblems.
  if (playing) Promise.allSettled(window.karzarLoads?.values() ?? []).then(() => setTimeout(startPython, 300));
  else startPython();
}

/** @param {Message} message */
function hear(message) {
  if (worker) worker.postMessage(JSON.stringify(message));
  else unsent.push(JSON.stringify(message));
  if (!message.id) return;
  lastAsked = message.id;
  if (!isLive) played = played.then(() => play(message));
}

async function startPython() {
  if (isStarted) return;
  isStarted = true;
  worker = new Worker(URL.createObjectURL(new Blob([await fileOf("worker.js")], { type: "text/javascript" })), { type: "module" });
  worker.onerror = fail;
  worker.onmessage = ({ data }) => hearPython(JSON.parse(data));
  for (const message of [{ ...site, base: new URL(".", location.href).href }, ...unsent.splice(0)]) worker.postMessage(message);
}

/** @param {{frame?: Frame, styles: string[], likely?: Likely, sheets?: typeof sheets, progress?: Progress, hasFailed?: true}} news */
function hearPython({ frame, styles, likely, progress, ...news }) {
  sheets = news.sheets ?? sheets;
  if (news.hasFailed) fail();
  if (progress) showProgress(progress);
  if (likely && isLive) model.emit("msg:custom", likely);
  if (!frame) return;
  owed = { ...owed, ...frame.store };
  if (!isLive && frame.answers !== lastAsked) return;
  if (!isLive) goLive();
  const store = owed;
  owed = {};
  model.show({ ...frame, store }, styles.map((folder) => sheets[folder] ?? "").join(""));
}

function goLive() {
  [isLive, playing, waiting.hidden] = [true, null, true];
  recordings.clear();
  document.documentElement.dataset.python = "live";
  install();
}

/** @param {Progress} progress */
function showProgress({ percent, isCut }) {
  if (isCut) reloadIfReplaced();
  waiting.classList.toggle("is-cut", isCut);
  waiting.classList.toggle("is-starting", percent >= 100);
  /** @type {HTMLProgressElement} */ (element("progress")).value = percent;
  element("percent").textContent = `${percent.toLocaleString("fa")}٪`;
}

function fail() {
  waiting.classList.add("has-failed");
  waiting.hidden &&= !isLive;
}

watchInstalls();
render({ model, el: element("app") });
