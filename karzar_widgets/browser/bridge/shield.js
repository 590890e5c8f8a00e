/** A control that has just appeared under the finger ignores taps for a moment, unless it was there before. */

const SHIELD_MS = 400;
// The second half of a double tap lands about this near to the first.
const FINGER_PX = 14;

export class Shield {
  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.root = root;
    /** @type {{x: number, y: number} | null} */
    this.finger = null;
    root.addEventListener("click", (event) => {
      // A key's click has no place.
      this.finger = event.detail ? { x: event.clientX, y: event.clientY } : null;
    }, { capture: true, signal });
  }

  /** What a tap there would do, and how the control reads. */
  underFinger() {
    const { x = -1, y = -1 } = this.finger ?? {};
    const top = this.finger && document.elementsFromPoint(x, y).find((node) => this.root.contains(node));
    const control = top?.closest("a, [data-action]");
    const marks = ["data-action", "data-value", "href", "aria-label"].map((name) => control?.getAttribute(name));
    return { name: JSON.stringify([marks, control?.textContent]), box: control?.getBoundingClientRect() ?? new DOMRect(x, y) };
  }

  /** Call before a morph; call what it returns after it. */
  watch() {
    if (!this.finger) return () => {};
    const before = this.underFinger();
    return () => {
      if (this.underFinger().name === before.name) return;
      const { left, top, width, height } = before.box;
      const cover = document.body.appendChild(document.createElement("div"));
      cover.dataset.shield = "";
      cover.style.cssText = `position:fixed;z-index:9999;touch-action:manipulation;left:${left - FINGER_PX}px;top:${top - FINGER_PX}px;width:${width + 2 * FINGER_PX}px;height:${height + 2 * FINGER_PX}px`;
      // Or the tap would take the focus from a dialog that has just opened.
      cover.onmousedown = (event) => event.preventDefault();
      setTimeout(() => cover.remove(), SHIELD_MS);
    };
  }
}
