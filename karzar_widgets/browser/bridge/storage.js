/** Keeps the kernel's copy of the app's browser storage up to date, and writes what the kernel changes. */

const PREFIX = "karzar:";
// As in ui/storage.py, which drops the rest.
const MOST_KEYS = 100;
const LONGEST_KEY = 200;

export class Stored {
  constructor() {
    /** @type {Map<string, string>} What the browser held when the kernel last heard of it. */
    this.known = new Map();
    /** @type {Record<string, string | null>} Writes that were refused, to be tried again. */
    this.unsaved = {};
    this.reportedWorking = true;
    this.isAfresh = false;
  }

  /** After a cut, either side may have missed the other's last words. The browser's copy is the true one. */
  startAfresh() {
    this.isAfresh = true;
  }

  /** What has changed since the last request, as another tab may have done. */
  news() {
    /** @type {Record<string, string | null>} */
    const stored = {};
    const afresh = this.isAfresh;
    let isReadable = true;
    try {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key.length <= LONGEST_KEY);
      const keys = ours.slice(0, MOST_KEYS).map((key) => key.slice(PREFIX.length));
      for (const key of new Set([...keys, ...this.known.keys()])) {
        const text = localStorage.getItem(PREFIX + key);
        if (text === (this.known.get(key) ?? null)) continue;
        this.note(key, (stored[key] = text));
        delete this.unsaved[key];
      }
    } catch {
      isReadable = false;
    }
    this.reportedWorking = isReadable && this.isSaved;
    if (afresh) Object.assign(stored, Object.fromEntries(this.known), this.unsaved);
    this.isAfresh = false;
    return { stored, afresh, storage_works: this.reportedWorking, address: location.href.split("#")[0] };
  }

  get isSaved() {
    return !Object.keys(this.unsaved).length;
  }

  /**
   * @param {Record<string, string | null>} changes
   * @returns Whether the kernel should now hear that writing has stopped, or started, to work.
   */
  write(changes) {
    const wasSaved = this.isSaved;
    // Deletions go first, to make room.
    const writes = Object.entries(Object.assign(this.unsaved, changes)).sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
    for (const [key, text] of writes) {
      try {
        if (text === null) localStorage.removeItem(PREFIX + key);
        else localStorage.setItem(PREFIX + key, text);
        this.note(key, text);
        delete this.unsaved[key];
      } catch {
        // It stays unsaved.
      }
    }
    return this.isSaved !== wasSaved && this.isSaved !== this.reportedWorking;
  }

  /**
   * @param {() => void} listener Hears of another tab's writes.
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && listener(), { signal });
  }

  /** @type {(key: string, text: string | null) => void} */
  note = (key, text) => void (text === null ? this.known.delete(key) : this.known.set(key, text));
}
