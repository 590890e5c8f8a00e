// The thin host: shows the notebook's one anywidget without Voila's front end, which is 10 MB.

const PROTOCOL = "v1.kernel.websocket.jupyter.org";
const PING_MS = 2000;
// A live class is thirty idle pages, whose pings would be most of its cost.
const WATCHED_PING_MS = 6000;
const RETRY_MS = 1000;
// Pings in a row that may go unanswered before the page says so, and before the kernel counts as lost.
const WORRY_AFTER = 2;
const GIVE_UP_AFTER = 4;

const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "");
const kernelUrl = new URL(`${baseUrl}api/kernels/${kernelId}`, location.href).href;
const banner = /** @type {HTMLElement} */ (document.getElementById("offline"));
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
let toldAt = 0;
let isShown = false;

function tell(/** @type {object} */ data) {
  if (socket.readyState !== WebSocket.OPEN) return;
  toldAt = Date.now();
  const header = { msg_id: randomId(), msg_type: "comm_msg", session: kernelId, username: "", version: "5.3", date: new Date().toISOString() };
  socket.send(encode(["shell", JSON.stringify(header), "{}", "{}", JSON.stringify({ comm_id: commId, data })]));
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
  widget.default.render({ model, el: document.getElementById("app") });
}

function hear(/** @type {MessageEvent} */ message) {
  const { content, buffers } = decode(message.data);
  if (content.comm_id !== commId) return;
  silences = 0;
  banner.hidden = true;
  if (content.data.method === "custom") emit("msg:custom", content.data.content, buffers);
  if (content.data.method !== "update") return;
  Object.assign(state, content.data.state);
  if (isShown) Object.keys(content.data.state).forEach((name) => emit(`change:${name}`));
  else if (state._esm) show();
}

const greet = () => (isShown ? model.send({ ping: true }) : tell({ method: "request_state" }));

function connect() {
  socket = new WebSocket(`${kernelUrl.replace(/^http/, "ws")}/channels?session_id=${randomId()}`, PROTOCOL);
  socket.binaryType = "arraybuffer";
  socket.onmessage = hear;
  socket.onclose = () => recover(false);
  socket.onopen = () => {
    greet();
    emit("reconnect");
  };
}

/** Reconnects if the kernel lives. If not, reloads: the address holds the learner's place. */
async function recover(/** @type {boolean} */ isMute) {
  socket.onclose = null;
  socket.close();
  banner.hidden = false;
  await new Promise((done) => setTimeout(done, RETRY_MS));
  const answer = await fetch(kernelUrl, { cache: "no-store", signal: AbortSignal.timeout(2 * PING_MS) }).catch(() => null);
  if (!answer || answer.status >= 500) recover(false);
  else if (isMute || !answer.ok) location.reload();
  else connect();
  silences = 0;
}

/** The pings also keep the server from culling the kernel of a page that someone is looking at. */
function check() {
  if (document.hidden || socket.readyState !== WebSocket.OPEN) return;
  if (state._frame?.is_watched && !silences && Date.now() - toldAt < WATCHED_PING_MS - PING_MS / 2) return;
  if (silences >= WORRY_AFTER) banner.hidden = false;
  if (silences++ >= GIVE_UP_AFTER) recover(true);
  else if (isShown || silences > WORRY_AFTER) greet();
}

addEventListener("pagehide", (event) => {
  if (event.persisted) return;
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
});

if (commId) {
  connect();
  setInterval(check, PING_MS);
}
