/** Turns taps, drags and keys into actions, and keeps the keyboard's focus where it belongs. */

export const isTyping = () => Boolean(document.activeElement?.matches("textarea, input:not([type=range])"));

/**
 * @param {HTMLElement} root
 * @param {EventTarget} keyboard Where keys are heard: the whole document for the app, else only the widget.
 * @param {(action: string, value: string) => void} act
 * @param {((route: string) => void) | null} follow Opens a link, for a widget that must leave the URL alone.
 * @param {AbortSignal} signal
 */
export function listen(root, keyboard, act, follow, signal) {
  root.addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("a, [data-action]");
    if (!(control instanceof HTMLElement) || control.matches("input, :disabled")) return;
    const href = control.getAttribute("href");
    if (href === null) return control.dataset.action === "print" ? print() : act(control.dataset.action ?? "", control.dataset.value ?? "");
    if (!follow || !href.startsWith("#")) return;
    event.preventDefault();
    follow(href.slice(1));
  }, { signal });

  root.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.action) act(target.dataset.action, target.value);
  }, { signal });

  keyboard.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const elsewhere = event.target instanceof Node && event.target !== document.body && !root.contains(event.target);
    const control = root.querySelector(`[data-key="${CSS.escape(event.key)}"]:not([inert] *)`);
    if (elsewhere || (isTyping() && event.key !== "Escape") || !(control instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    control.click();
  }, { signal });
}

/**
 * Call before a morph; call what it returns after it.
 * @param {HTMLElement} root
 * @param {{opener?: Element | null}} memory
 */
export function holdFocus(root, memory) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const hadDialog = root.querySelector("[role=dialog]");
  return () => {
    const dialog = root.querySelector("[role=dialog]");
    let target = focused;
    if (dialog && !hadDialog) [memory.opener, target] = [focused, dialog];
    if (!dialog && hadDialog) target = memory.opener ?? root;
    if (!target) return;
    const usable = root.contains(target) && !target.matches(":disabled, [inert] *");
    const next = usable ? target : (dialog ?? root);
    if (next instanceof HTMLElement && next !== document.activeElement) next.focus({ preventScroll: true });
  };
}
