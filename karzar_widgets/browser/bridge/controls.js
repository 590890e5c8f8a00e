/** Turns taps, drags and keys into actions, and keeps the keyboard's focus where it belongs. */

// One byte past the readers' limit, so that they can tell a file that is too large.
const MOST_BYTES = 1_000_001;
/** @type {Record<string, () => unknown>} What the browser does by itself. */
const OWN_ACTIONS = {
  print: () => print(),
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(() => {}),
};

/** @type {(control: HTMLElement) => Ask} */
const tapOn = ({ dataset: { action, value } }) => ({ action, value });

/** A key goes by its place, so that `KeyB` and `Digit1` work under a Persian layout. @param {KeyboardEvent} event */
const keySelector = ({ key, code }) => [key, code].filter(Boolean).map((name) => `[data-key~="${CSS.escape(name)}"]:not([inert] *)`).join();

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
    act({ ...tapOn(input), text: reader.error ? "" : `${encoded}:${file.name}` });
  };
  reader.readAsDataURL(file.slice(0, MOST_BYTES));
}

/**
 * @param {Event} event
 * @param {Act} act
 */
function sendField({ type, target }, act) {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement)) return;
  const { action, on = "input" } = target.dataset;
  if (!action) return;
  if (target instanceof HTMLInputElement && target.type === "file") {
    if (type === "change") sendFile(target, act);
  // A tap on a slider's knob moves nothing, but it does choose that value.
  } else if (type === on || (type === "click" && target.type === "range")) {
    act({ ...tapOn(target), text: target.value, isSlid: target.type === "range" });
  }
}

/**
 * Enter in a field presses the nearest control with `data-key="Enter"`. With none, it just leaves the field.
 * @param {HTMLInputElement} field
 * @param {HTMLElement} root
 */
function submit(field, root) {
  // Leaving a field sends it, ahead of the tap.
  /** @type {HTMLElement} */ (field.closest("[role=dialog]") ?? root).focus({ preventScroll: true });
  for (let around = field.parentElement; around && root.contains(around); around = around.parentElement) {
    const control = around.querySelector('[data-key~="Enter"]:not([inert] *)');
    if (control instanceof HTMLElement) return control.click();
  }
}

/**
 * @param {HTMLElement} root
 * @param {EventTarget} keyboard Where keys are heard: the whole document for the app, else only the widget.
 * @param {Act} act
 * @param {((route: string) => void) | null} follow Opens a link, for a widget that must leave the URL alone.
 * @param {() => boolean} isBusy
 * @param {AbortSignal} signal
 */
export function listen(root, keyboard, act, follow, isBusy, signal) {
  root.addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("a, [data-action]");
    if (!(control instanceof HTMLElement) || control.matches("input, select, textarea, :disabled")) return;
    const href = control.getAttribute("href");
    const { action = "" } = control.dataset;
    if (href === null) return Object.hasOwn(OWN_ACTIONS, action) ? OWN_ACTIONS[action]() : act(tapOn(control), event);
    if (!follow || !href.startsWith("#")) return;
    event.preventDefault();
    follow(href.slice(1));
  }, { signal });

  for (const type of ["input", "change", "click"]) root.addEventListener(type, (event) => sendField(event, act), { signal });

  keyboard.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key.startsWith("Arrow") && document.activeElement?.matches("[data-own-arrows]")) return;
    const elsewhere = event.target instanceof Node && event.target !== document.body && !root.contains(event.target);
    if (elsewhere || event.isComposing) return;
    if (event.key === "Enter") {
      if (!(event.target instanceof HTMLInputElement) || event.target.type === "file") return;
      event.preventDefault();
      return submit(event.target, root);
    }
    const control = event.key && root.querySelector(keySelector(event));
    if ((isTyping() && event.key !== "Escape") || !(control instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down must not outrun a slow link.
    if (!event.repeat || !isBusy()) control.click();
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
  const pressed = focused instanceof HTMLButtonElement && JSON.stringify(tapOn(focused));
  /** @param {Element | null} button */
  const isSame = (button) => button instanceof HTMLElement && JSON.stringify(tapOn(button)) === pressed;
  return () => {
    const dialog = root.querySelector("[role=dialog]");
    // A morph may rebuild a button, or turn it into its neighbour. The focus follows what it does.
    const hasMoved = pressed && !(focused.isConnected && isSame(focused));
    let target = (hasMoved && [...root.querySelectorAll("button[data-action]")].find(isSame)) || focused;
    if (dialog && !hadDialog) [memory.opener, target] = [focused, dialog];
    if (!dialog && hadDialog) target = memory.opener ?? root;
    if (!target) return;
    const usable = root.contains(target) && !target.matches(":disabled, [inert] *");
    const next = usable ? target : (dialog ?? root);
    if (next instanceof HTMLElement && next !== document.activeElement) next.focus({ preventScroll: true });
  };
}
