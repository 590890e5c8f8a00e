/** Sends one request at a time, and keeps the wait behind it short however slow the link is. */

const ANSWER_PATIENCE_MS = 4000;
const MOST_WAITING_TAPS = 24;
// These keep a message under the server's limit. Each is more than a page accepts, so it can tell.
const LONGEST = { route: 5000, text: 1_500_000, stored: 1_000_001 };
const SENT_ALONE_FROM = 5000;

const TAPS_LOST = "ارتباط کند یا قطع بود و شاید آخرین ضربه‌هایت نرسیده باشد. صفحه را یک بار نگاه کن.";
const NO_KERNEL = "پایتون جواب نمی‌دهد. اگر خانه‌ای از دفترچه در حال اجراست، کمی صبر کن؛ وگرنه خانه‌ها را دوباره اجرا کن.";

/** @type {(ask?: Ask) => boolean} */
export const isTyped = (ask) => ask?.text !== undefined && !ask.isDrop;
/** @type {(ask: Ask) => boolean} */
const isTap = (ask) => Boolean(ask.action) && ask.action !== "tick" && !isTyped(ask);
/** What was typed is typed again after a cut, but a slider is not moved again. @type {(ask: Ask) => boolean} */
const canBeLost = (ask) => isTap(ask) || Boolean(ask.isSlid);

export class Requests {
  /**
   * @param {Model} model
   * @param {import("./storage.js").Stored | null} stored
   * @param {import("./notice.js").Notice} notice
   */
  constructor(model, stored, notice) {
    this.notice = notice;
    this.isTapUnanswered = false;
    this.model = model;
    this.stored = stored;
    this.awaited = "";
    // Unlike `awaited`, it outlasts our patience.
    this.lastSent = "";
    /** @type {Ask[]} */
    this.waiting = [];
    this.timer = 0;
  }

  get isLeaving() {
    return this.waiting.some((ask) => "route" in ask);
  }

  /** @param {Ask} ask */
  send(ask) {
    if (ask.action !== "tick") this.notice.showWait(true);
    if (this.awaited) return this.hold(ask);
    this.lastSent = this.awaited = Math.random().toString(36).slice(2);
    this.timer = setTimeout(() => this.giveUp(), ANSWER_PATIENCE_MS);
    const { action, value, context } = ask;
    this.isTapUnanswered ||= canBeLost(ask);
    const [route, text] = [ask.route?.slice(0, LONGEST.route), ask.text?.slice(0, LONGEST.text)];
    this.model.send({ id: this.awaited, ...this.shortNews(), route, action, value, text, context });
  }

  /** Long stored values go ahead of the request, one in each message. */
  shortNews() {
    if (!this.stored) return {};
    const { afresh, ...news } = this.stored.news();
    if (afresh) this.model.send({ afresh });
    for (const [key, text] of Object.entries(news.stored)) {
      if (!text || text.length < SENT_ALONE_FROM) continue;
      this.model.send({ stored: { [key]: text.slice(0, LONGEST.stored) } });
      delete news.stored[key];
    }
    return news;
  }

  /**
   * A newer link, or a field's newer value, replaces the one that waits. Nothing typed is dropped.
   * @param {Ask} ask
   */
  hold(ask) {
    const last = this.waiting.at(-1);
    if ("route" in ask) {
      this.waiting = [...this.waiting.filter((other) => !("route" in other)), ask];
    } else if (this.isLeaving) {
      // It was meant for the page that is being left.
    } else if (isTyped(ask)) {
      if (isTyped(last) && last?.action === ask.action && last?.value === ask.value) this.waiting.pop();
      this.waiting.push(ask);
    } else if (!ask.action) {
      // News of the storage goes with any request.
      if (!last) this.waiting.push(ask);
    } else if (this.waiting.filter(isTap).length < MOST_WAITING_TAPS) {
      this.waiting.push(ask);
    } else {
      this.notice.say(TAPS_LOST);
    }
  }

  /** @param {string} id Of the request that a frame answers. */
  answered(id) {
    if (id !== this.lastSent) return;
    this.isTapUnanswered = false;
    this.notice.showWait(this.waiting.length > 0);
    this.release();
  }

  /** Our own hosts say why they are silent. A notebook's front end, whose models can be saved, says nothing. */
  giveUp() {
    if ("save_changes" in this.model) this.notice.say(NO_KERNEL);
    this.release();
  }

  release() {
    clearTimeout(this.timer);
    this.awaited = "";
    const next = this.waiting.shift();
    if (next) this.send(next);
  }

  /** Taps made while the link was down answer a screen that may be gone. */
  forget() {
    if (this.waiting.some(canBeLost) || this.isTapUnanswered) this.notice.say(TAPS_LOST);
    this.isTapUnanswered = false;
    this.waiting = [];
    this.stored?.startAfresh();
    this.release();
  }
}
