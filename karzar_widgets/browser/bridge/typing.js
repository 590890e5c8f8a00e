/** Carries what was typed, but perhaps never reached the kernel, across a cut or a reload. */

const TYPING_KEY = "karzar-typing-1";
const TYPED_FIELDS = "select[data-action], textarea[data-action], input[data-action]:not([type=range], [type=file])";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {{hash: string, fields: Record<string, {text: string, isNew: boolean, hasFocus: boolean}>}} Typed */

/** Not its id, which differs in a new kernel. @type {(field: Field) => string} */
const fieldName = ({ dataset }) => `${dataset.action} ${dataset.value}`;

/** @param {Field} field */
function drawnValue(field) {
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

export class Typing {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Typed | null} */
    this.kept = null;
    // Whether the kernel has been asked for the screen again since the text was kept.
    this.isDue = true;
    try {
      this.kept = JSON.parse(sessionStorage.getItem(TYPING_KEY) ?? "null");
      sessionStorage.removeItem(TYPING_KEY);
    } catch {
      // Then nothing was kept.
    }
  }

  get fields() {
    return /** @type {Field[]} */ ([...this.root.querySelectorAll(TYPED_FIELDS)]);
  }

  keep() {
    const entries = this.fields.map((field) => [
      fieldName(field),
      { text: field.value, isNew: field.value !== drawnValue(field), hasFocus: field === document.activeElement },
    ]);
    this.kept ??= { hash: location.hash, fields: Object.fromEntries(entries) };
    this.isDue = false;
  }

  /** For the page that is about to take this one's place. */
  handOver() {
    this.keep();
    try {
      sessionStorage.setItem(TYPING_KEY, JSON.stringify(this.kept));
    } catch {
      // A browser that stores nothing still has the link.
    }
  }

  /** Call as the screen is asked for again. What was typed on another screen is dropped. */
  expect() {
    if (this.kept?.hash !== location.hash) this.kept = null;
    this.isDue = true;
  }

  /** Types it again, once the screen is back. */
  restore() {
    if (!this.kept || !this.isDue) return;
    const { fields } = this.kept;
    this.kept = null;
    for (const field of this.fields) {
      const { text = "", isNew, hasFocus } = fields?.[fieldName(field)] ?? {};
      if (hasFocus) field.focus();
      // A page need not store a half-filled form. What it does store may have been changed by another tab.
      const isForgotten = text && !field.value;
      if (!isNew && !isForgotten) continue;
      // Setting it anew also puts the caret at the end.
      field.value = "";
      field.value = text;
      field.dispatchEvent(new Event(field.dataset.on ?? "input", { bubbles: true }));
    }
  }
}
