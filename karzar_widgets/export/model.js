/** What the bridge needs of a widget's model, for a host that is no kernel. */

export class HostModel {
  /**
   * @param {(message: Message) => void} send Hears the bridge's messages. One with an `id` awaits a frame.
   * @param {(name: string) => Promise<Blob>} asset Gives one of `ASSETS` in browser/assets.py.
   */
  constructor(send, asset) {
    this.send = send;
    this.asset = asset;
    /** @type {Record<string, any>} */
    this.state = { _frame: { html: "", answers: null }, _page_css: "", _follows_url: true };
    /** @type {Record<string, Set<Function>>} */
    this.listeners = {};
  }

  get = (/** @type {string} */ name) => this.state[name];
  on = (/** @type {string} */ event, /** @type {Function} */ listener) => void (this.listeners[event] ??= new Set()).add(listener);
  off = (/** @type {string} */ event, /** @type {Function} */ listener) => void this.listeners[event]?.delete(listener);

  /** @type {(event: string, ...args: unknown[]) => void} */
  emit = (event, ...args) => this.listeners[event]?.forEach((listener) => listener(...args));

  /**
   * Never call it from inside `send`: the bridge expects its answer later.
   * @param {Frame} frame
   * @param {string} css The page's own styles.
   */
  show(frame, css) {
    Object.assign(this.state, { _frame: frame, _page_css: css });
    this.emit("change:_frame");
  }
}

/** @param {ReadableStream} packed */
export const unpacked = (packed) => new Response(packed.pipeThrough(new DecompressionStream("gzip")));
