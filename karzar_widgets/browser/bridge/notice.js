/** What shows over any screen: a line for a few seconds, and a thin bar while an answer is slow to come. */

const NOTICE_MS = 6000;

export class Notice {
  /** @param {HTMLElement} el */
  constructor(el) {
    this.holder = Object.assign(el.appendChild(document.createElement("div")), { className: "kz kz-notice", dir: "rtl", lang: "fa" });
    this.holder.setAttribute("aria-live", "assertive");
    this.timer = 0;
  }

  /** @param {boolean} isWaiting */
  showWait(isWaiting) {
    this.holder.toggleAttribute("data-unanswered", isWaiting);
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
