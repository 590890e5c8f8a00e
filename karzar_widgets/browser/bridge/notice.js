/** A line that shows for a few seconds over any screen. */

const NOTICE_MS = 6000;

export class Notice {
  /** @param {HTMLElement} el */
  constructor(el) {
    this.holder = Object.assign(el.appendChild(document.createElement("div")), { className: "kz kz-notice", dir: "rtl", lang: "fa" });
    this.holder.setAttribute("aria-live", "assertive");
    this.timer = 0;
  }

  /** @param {string} text */
  say(text) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    line.dataset.notice = "";
    this.holder.replaceChildren(line);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => line.remove(), NOTICE_MS);
  }
}
