/** Starts Python, and passes messages between the page and worker.py. The first message describes the site. */
import { download } from "./download.js";

const FIRST = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "stdlib.zip", "core.zip", "app.zip"];
const LATER = ["native.zip", "more.zip", "styles.json"];

/** @type {(bytes: ArrayBuffer, type?: string) => string} */
const urlOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
/** @type {(bytes: ArrayBuffer) => string} */
const textOf = (bytes) => new TextDecoder().decode(bytes);

/** @param {Site & {base: string}} site */
async function startPython({ base, files, deck }) {
  /** @type {Record<string, number | null>} */
  const loaded = {};
  const total = [...FIRST, ...LATER].reduce((sum, name) => sum + files[name].bytes, 0);
  let told = "";
  const get = (/** @type {string} */ name) => download(new URL(files[name].url, base).href, (bytes) => {
    loaded[name] = bytes;
    const counts = Object.values(loaded);
    const progress = { percent: Math.floor((100 * counts.map(Number).reduce((a, b) => a + b)) / total), isCut: counts.includes(null) };
    if (told !== (told = JSON.stringify({ progress }))) postMessage(told);
  });
  const [loader, module, wasm, lock, stdlib, core, app] = FIRST.map(get);
  const later = Promise.all([wasm, stdlib, app]).then(() => Promise.all(LATER.map(get)));
  const imported = async (/** @type {Promise<ArrayBuffer>} */ code) => import(urlOf(await code, "text/javascript"));

  // Pyodide can only be told where its WebAssembly is, and ours is gzipped.
  const plainFetch = fetch;
  globalThis.fetch = async (url, options) =>
    String(url).endsWith("/pyodide.asm.wasm") ? new Response(await wasm, { headers: { "Content-Type": "application/wasm" } }) : plainFetch(url, options);
  const stdLibURL = urlOf(await stdlib);
  const pyodide = await (await imported(loader)).loadPyodide({
    indexURL: base,
    stdLibURL,
    lockFileContents: textOf(await lock),
    createPyodideModule: (await imported(module)).default,
    env: { PYTHONPATH: "/app:/core.zip:/more.zip" },
  });
  URL.revokeObjectURL(stdLibURL);
  pyodide.FS.writeFile("/core.zip", new Uint8Array(await core));
  pyodide.unpackArchive(await app, "zip", { extractDir: "/app" });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const { Worker } = pyodide.pyimport("karzar_widgets.export.site.worker");
  const [native, more, styles] = await later;
  pyodide.FS.writeFile("/more.zip", new Uint8Array(more));
  pyodide.unpackArchive(native, "zip", { extractDir: "/app" });
  pyodide.runPython("importlib.invalidate_caches()");
  postMessage(`{"sheets":${textOf(styles)}}`);
  return Worker(deck);
}

/** @type {Promise<{hear(message: string): string | undefined, foresee(): string | undefined}>} */
let python;

onmessage = async ({ data }) => {
  try {
    if (typeof data !== "string") return void (await (python = startPython(data)));
    const host = await python;
    const answer = host.hear(data);
    if (!answer) return;
    postMessage(answer);
    const likely = host.foresee();
    if (likely) postMessage(likely);
  } catch (error) {
    console.error(error);
    postMessage('{"hasFailed":true}');
  }
};
