// The thin host: shows the notebook's one anywidget without Voila's front end, which is 10 MB.

const PROTOCOL = "v1.kernel.websocket.jupyter.org";
const PING_MS = 1000;
const RETRY_MS = 1000;
const PROBE_PATIENCE_MS = 4000;
// The code with which `karzar serve` closes the sockets of a kernel that has died.
const SERVICE_RESTART = 1012;
// Pings in a row that may go unanswered before the page says so, and before the socket counts as lost.
const WORRY_AFTER = 3;
const GIVE_UP_AFTER = 6;
// Only `karzar serve` answers for a busy kernel, and elsewhere a first answer may take this many.
const FIRST_ANSWER_AFTER = 30;
// Pings wait behind an upload, which a slow link carries at about this many bytes between two of them.
const SLOW_BYTES = 30_000;

const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "");
const kernelUrl = new URL(`${baseUrl}api/kernels/${kernelId}`, location.href).href;
const banner = /** @type {HTMLElement} */ (document.getElementById("offline"));
const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const commId = [...document.querySelectorAll("[type='application/vnd.voila.cell-output+json']")]
  .map((script) => JSON.parse(script.textContent ?? "").data["application/vnd.jupyter.widget-view+json"]?.model_id)
  .find(Boolean);
const randomId = () => Math.random().toString(36).slice(2);

/** A message is a count of offsets, the offsets, and then its parts. */
function encode(/** @type {string[]} */ texts) {
  const parts = texts.map((text) => new TextEncoder().encode(text));
  const offsets = [8 * (parts.length + 2)];
  for (const part of parts) offsets.push(offsets[offsets.length - 1] + part.length);
  const bytes = new Uint8Array(offsets[parts.length]);
  [offsets.length, ...offsets].forEach((value, at) => new DataView(bytes.buffer).setUint32(8 * at, value, true));
  parts.forEach((part, at) => bytes.set(part, offsets[at]));
  return bytes;
}

function decode(/** @type {ArrayBuffer} */ buffer) {
  const word = (/** @type {number} */ at) => new DataView(buffer).getUint32(8 * at, true);
  const parts = Array.from({ length: word(0) - 1 }, (_, at) => new DataView(buffer.slice(word(at + 1), word(at + 2))));
  return { content: JSON.parse(new TextDecoder().decode(parts[4])), buffers: parts.slice(5) };
}

/** @type {WebSocket} */
let socket;
/** @type {Record<string, any>} */
const state = {};
/** @type {Record<string, Set<Function>>} */
const listeners = {};
let silences = 0;
let uploading = 0;
let hasHeard = false;
let isRecovering = false;
let isShown = false;

function tell(/** @type {object} */ data) {
  if (socket.readyState !== WebSocket.OPEN) return;
  const header = { msg_id: randomId(), msg_type: "comm_msg", session: kernelId, username: "", version: "5.3", date: new Date().toISOString() };
  const bytes = encode(["shell", JSON.stringify(header), "{}", "{}", JSON.stringify({ comm_id: commId, data })]);
  uploading += Math.floor(bytes.length / SLOW_BYTES);
  socket.send(bytes);
}

/** @type {(event: string, ...args: unknown[]) => void} */
const emit = (event, ...args) => [...(listeners[event] ?? [])].forEach((listener) => listener(...args));

const model = {
  get: (/** @type {string} */ name) => state[name],
  on: (/** @type {string} */ event, /** @type {Function} */ listener) => (listeners[event] ??= new Set()).add(listener),
  off: (/** @type {string} */ event, /** @type {Function} */ listener) => listeners[event]?.delete(listener),
  send: (/** @type {object} */ content) => tell({ method: "custom", content }),
};

async function show() {
  isShown = true;
  document.head.appendChild(document.createElement("style")).textContent = state._css;
  const widget = await import(URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" })));
  widget.default.render({ model, el: app });
}

function hear(/** @type {MessageEvent} */ message) {
  const { content, buffers } = decode(message.data);
  // Jupyter's own server puts an empty kernel in the place of one that died.
  if (["restarting", "dead"].includes(content.execution_state)) recover(true);
  if (content.comm_id !== commId) return;
  [silences, hasHeard] = [0, true];
  banner.hidden = true;
  app.inert = false;
  if (content.data.method === "custom") emit("msg:custom", content.data.content, buffers);
  if (content.data.method !== "update") return;
  uploading = 0;
  Object.assign(state, content.data.state);
  if (isShown) Object.keys(content.data.state).forEach((name) => emit(`change:${name}`));
  else if (state._esm) show();
}

const ping = () => model.send({ ping: true, hidden: document.hidden });

function connect() {
  [silences, uploading, hasHeard, isRecovering] = [0, 0, false, false];
  socket = new WebSocket(`${kernelUrl.replace(/^http/, "ws")}/channels?session_id=${randomId()}`, PROTOCOL);
  socket.binaryType = "arraybuffer";
  socket.onmessage = hear;
  socket.onclose = ({ code }) => recover(false, code === SERVICE_RESTART);
  socket.onopen = () => {
    if (!isShown) tell({ method: "request_state" });
    ping();
    emit("reconnect");
  };
}

/** Whether the server has our kernel, or `null` if it does not answer. A proxy's own 404 is no answer. */
async function hasKernel() {
  const options = { cache: /** @type {const} */ ("no-store"), signal: AbortSignal.timeout(PROBE_PATIENCE_MS) };
  const answer = await fetch(kernelUrl, options).catch(() => null);
  const isJupyters = answer?.headers.get("Content-Type")?.includes("json") || [401, 403].includes(answer?.status ?? 0);
  return answer && answer.status < 500 && isJupyters ? answer.ok : null;
}

/** Asks again without waiting for the last try, which may hang on a connection that died in the cut. */
function hearFromServer(/** @type {boolean} */ atOnce) {
  return new Promise((done) => {
    const ask = async () => {
      // A tab that nobody looks at needs no kernel.
      const isAlive = document.hidden ? null : await hasKernel();
      if (isAlive === null) return;
      clearInterval(timer);
      done(isAlive);
    };
    const timer = setInterval(ask, RETRY_MS);
    // Otherwise the server may be stopping, and a reload would end on the browser's own error page.
    if (atOnce) ask();
  });
}

/** Reconnects if the kernel lives. If not, reloads: the address and the storage hold the learner's place. */
async function recover(/** @type {boolean} */ isUseless, atOnce = false) {
  isRecovering = true;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  emit("disconnect");
  banner.hidden = false;
  // What is tapped or typed now would seem to count, and be lost.
  app.inert = true;
  if ((await hearFromServer(atOnce)) && !isUseless) return connect();
  location.reload();
}

/** The pings also keep the server from ending the kernel of a page that someone is looking at. */
function check() {
  if (document.hidden || isRecovering) return;
  if (silences >= WORRY_AFTER && isShown) banner.hidden = false;
  const isMute = socket.readyState === WebSocket.OPEN && !hasHeard;
  if (silences++ >= (isMute ? FIRST_ANSWER_AFTER : GIVE_UP_AFTER) + uploading) recover(isMute);
  else ping();
}

// Scanning a code opens a new tab, which may need the seat of the one that it hides.
document.addEventListener("visibilitychange", () => socket && ping());

function shutDown() {
  if (!kernelId) return;
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
}

addEventListener("pagehide", (event) => event.persisted || shutDown());

if (document.documentElement.classList.contains("too-old")) {
  // The page only says so, and should not hold a seat.
  shutDown();
} else if (commId) {
  connect();
  setInterval(check, PING_MS);
} else {
  // The kernel failed to start, as the page says; that may pass.
  setTimeout(() => location.reload(), FIRST_ANSWER_AFTER * PING_MS);
}
