/** Lets a finger or a mouse drop one `data-drag` element on another, and sends that action with the values of both. */

// Less than this is a tap.
const SLACK_PX = 6;

/**
 * @param {HTMLElement} root
 * @param {Act} act
 * @param {AbortSignal} signal
 */
export function listenForDrags(root, act, signal) {
  /** @type {{held: HTMLElement, start: PointerEvent, over?: HTMLElement, moved?: boolean} | null} */
  let drag = null;
  let wasDragged = false;

  root.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary) return;
    wasDragged = false;
    const held = start.target instanceof Element && start.target.closest("[data-drag]");
    if (held instanceof HTMLElement && !start.button) drag = { held, start };
  }, { signal });

  addEventListener("pointermove", ({ pointerId, clientX, clientY, pageX, pageY }) => {
    if (drag?.start.pointerId !== pointerId) return;
    const { held, start } = drag;
    const [x, y] = [pageX - start.pageX, pageY - start.pageY];
    drag.moved ||= Math.hypot(x, y) > SLACK_PX;
    if (!drag.moved) return;
    held.classList.add("dragged");
    held.style.translate = `${x}px ${y}px`;
    drag.over?.classList.remove("dragged-over");
    const below = /** @type {HTMLElement[]} */ (document.elementsFromPoint(clientX, clientY));
    drag.over = below.find((each) => each !== held && each.dataset.drag === held.dataset.drag && root.contains(each));
    drag.over?.classList.add("dragged-over");
  }, { signal });

  /** @param {PointerEvent} event */
  function drop({ pointerId, type }) {
    if (drag?.start.pointerId !== pointerId) return;
    const { held, over, moved = false } = drag;
    [drag, wasDragged] = [null, moved];
    held.classList.remove("dragged");
    held.style.translate = "";
    over?.classList.remove("dragged-over");
    if (over && type === "pointerup") act({ action: held.dataset.drag, value: held.dataset.dragValue, text: over.dataset.dragValue, isDrop: true });
  }
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });

  // A mouse ends its drag with a click, which is no tap. A key's click has no `detail`.
  root.addEventListener("click", (event) => wasDragged && event.detail && event.stopPropagation(), { capture: true, signal });
}
