/** Turns taps, drags and keys into actions, and keeps the keyboard's focus where it belongs. */

// One byte past the readers' limit, so that they can tell a file that is too large.
const MOST_BYTES = 1_000_001;
/** @type {Record<string, () => unknown>} What the browser does by itself. */
const OWN_ACTIONS = {
  print: () => print(),
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(() => {}),
};

export const isTyping = () => Boolean(document.activeElement?.matches("textarea, select, input:not([type=range], [type=file])"));

/**
 * @param {HTMLInputElement} input
 * @param {Act} act
 */
function sendFile(input, act) {
  const file = input.files?.[0];
  if (!file) return;
  const reader = new FileReader();
  reader.onloadend = () => {
    // Or choosing the same file again, once mended, would do nothing.
    input.value = "";
    const encoded = String(reader.result).split(",")[1] ?? "";
    act(input.dataset.action ?? "", reader.error ? "" : `${encoded}:${file.name}`, "file");
  };
  reader.readAsDataURL(file.slice(0, MOST_BYTES));
}

/**
 * @param {Event} event
 * @param {Act} act
 */
function sendField({ type, target }, act) {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement)) return;
  const { action, value: key, on = "input" } = target.dataset;
  if (!action) return;
  if (target instanceof HTMLInputElement && target.type === "file") {
    if (type === "change") sendFile(target, act);
  } else if (type === on) {
    act(action, key === undefined ? target.value : `${key}:${target.value}`, `${action} ${key}`);
  }
}

/**
 * @param {HTMLElement} root
 * @param {EventTarget} keyboard Where keys are heard: the whole document for the app, else only the widget.
 * @param {Act} act
 * @param {((route: string) => void) | null} follow Opens a link, for a widget that must leave the URL alone.
 * @param {AbortSignal} signal
 */
export function listen(root, keyboard, act, follow, signal) {
  root.addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("a, [data-action]");
    if (!(control instanceof HTMLElement) || control.matches("input, select, textarea, :disabled")) return;
    const href = control.getAttribute("href");
    const { action = "", value = "" } = control.dataset;
    if (href === null) return Object.hasOwn(OWN_ACTIONS, action) ? OWN_ACTIONS[action]() : act(action, value);
    if (!follow || !href.startsWith("#")) return;
    event.preventDefault();
    follow(href.slice(1));
  }, { signal });

  for (const type of ["input", "change"]) root.addEventListener(type, (event) => sendField(event, act), { signal });

  keyboard.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key.startsWith("Arrow") && document.activeElement?.matches("[data-own-arrows]")) return;
    const elsewhere = event.target instanceof Node && event.target !== document.body && !root.contains(event.target);
    const control = root.querySelector(`[data-key~="${CSS.escape(event.key)}"]:not([inert] *)`);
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
