/** Keeps the kernel's copy of the app's browser storage up to date, and writes what the kernel changes. */

const PREFIX = "karzar:";

export class Stored {
  constructor() {
    /** @type {Map<string, string>} What the kernel has been told, or has written. */
    this.known = new Map();
    this.works = true;
  }

  /** What has changed since the last request, as another tab may have done. */
  news() {
    /** @type {Record<string, string | null>} */
    const stored = {};
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
      for (const key of new Set([...keys, ...this.known.keys()])) {
        const text = localStorage.getItem(PREFIX + key);
        if (text !== (this.known.get(key) ?? null)) this.note(key, (stored[key] = text));
      }
    } catch {
      this.works = false;
    }
    return { stored, storage_works: this.works };
  }

  /** @param {Record<string, string | null>} changes */
  write(changes) {
    for (const [key, text] of Object.entries(changes)) {
      try {
        if (text === null) localStorage.removeItem(PREFIX + key);
        else localStorage.setItem(PREFIX + key, text);
        this.note(key, text);
      } catch {
        this.works = false;
      }
    }
  }

  /** @type {(key: string, text: string | null) => void} */
  note = (key, text) => void (text === null ? this.known.delete(key) : this.known.set(key, text));
}
