/** Has the service worker keep the site for offline use, and tells the learner when it has. */

const CHECK_MS = 5000;
const TOLD_MS = 5000;

/** @param {"ready" | "renewed"} news */
function tell(news) {
  const banner = /** @type {HTMLElement} */ (document.getElementById(news));
  banner.hidden = false;
  if (news === "ready") setTimeout(() => (banner.hidden = true), TOLD_MS);
}

// Only a secure context has them. Without one the site simply stays online.
const workers = navigator.serviceWorker;
const isFirst = !workers?.controller;

/** The browser looks for a new export by itself, as the page opens. */
export function watchInstalls() {
  const marks = document.documentElement.dataset;
  if (!isFirst) marks.offline = "ready";
  workers?.addEventListener("controllerchange", () => {
    // The files that this page has yet to load went with the old export.
    if (marks.offline && !marks.python) return location.reload();
    tell(marks.offline ? "renewed" : "ready");
    marks.offline = "ready";
    // Or a browser that is short of space may delete the site, and the learner's data with it.
    navigator.storage?.persist?.();
  });
}

/** An install that the network cut short goes on from where it stopped. */
export function install() {
  if (!workers) return;
  const tryLater = () => setTimeout(register, CHECK_MS);
  async function register() {
    try {
      const registration = await workers.register("sw.js");
      if (registration.active && !registration.installing) await registration.update().catch(() => {});
      const { installing } = registration;
      installing?.addEventListener("statechange", () => installing.state === "redundant" && tryLater());
    } catch {
      if (isFirst) tryLater();
    }
  }
  register();
}
