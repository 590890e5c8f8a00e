/** Fetches the site's files. Each is gzipped by the export, so a host needs no settings and no MIME types. */
import { unpacked } from "../model.js";

const RETRY_MS = 2000;
// A link that says nothing for this long has died without a word.
const STALL_MS = 20_000;

/**
 * @param {string} url
 * @param {(bytes: number) => void} report
 */
async function fetchOnce(url, report) {
  const life = new AbortController();
  let timer = setTimeout(() => life.abort(), STALL_MS);
  try {
    const response = await fetch(url, { signal: life.signal });
    if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
    let bytes = 0;
    const counter = new TransformStream({
      transform(chunk, onward) {
        clearTimeout(timer);
        timer = setTimeout(() => life.abort(), STALL_MS);
        report((bytes += chunk.length));
        onward.enqueue(chunk);
      },
    });
    // Gzip's own checksum refuses a file that was cut short.
    return await unpacked(response.body.pipeThrough(counter)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

/** A page from the browser's cache may ask for files that a newer export has replaced. */
export async function reloadIfReplaced() {
  const page = await fetch(location.pathname, { cache: "reload" }).then((answer) => answer.text(), () => "");
  const build = page.match(/data-build="(\w+)"/)?.[1];
  if (build && build !== document.documentElement.dataset.build) location.reload();
}

/**
 * Tries until it has the whole file.
 * @param {string} url
 * @param {(bytes: number | null) => void} report How much has come, or `null` while the network fails.
 */
export async function download(url, report = () => {}) {
  for (;;) {
    try {
      return await fetchOnce(url, report);
    } catch {
      report(null);
      if (globalThis.document) reloadIfReplaced();
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}
