/** Turns taps, drags and keys into actions, and keeps the keyboard's focus where it belongs. */

/**
 * @param {HTMLElement} root
 * @param {EventTarget} keyboard Where keys are heard: the whole document for the app, else only the widget.
 * @param {(action: string, value: string) => void} act
 * @param {AbortSignal} signal
 */
export function listen(root, keyboard, act, signal) {
  root.addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("[data-action]:not(a, input, :disabled)");
    if (control instanceof HTMLElement) act(control.dataset.action ?? "", control.dataset.value ?? "");
  }, { signal });

  root.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.action) act(target.dataset.action, target.value);
  }, { signal });

  keyboard.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const elsewhere = event.target instanceof Node && event.target !== document.body && !root.contains(event.target);
    const control = root.querySelector(`[data-key="${CSS.escape(event.key)}"]:not([inert] *)`);
    if (elsewhere || !(control instanceof HTMLElement)) return;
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
