/** Has the service worker keep the site for offline use, and tells the learner when it has. */

const CHECK_MS = 5000;
const TOLD_MS = 5000;

/** @param {"ready" | "renewed"} news */
function tell(news) {
  const banner = /** @type {HTMLElement} */ (document.getElementById(news));
  banner.hidden = false;
  if (news === "ready") setTimeout(() => (banner.hidden = true), TOLD_MS);
}

/** It needs a secure context. Without one the site simply stays online. */
export function install() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const isFirst = !workers.controller;
  const markReady = () => (document.documentElement.dataset.offline = "ready");
  if (!isFirst) markReady();
  workers.addEventListener("controllerchange", () => {
    markReady();
    tell(isFirst ? "ready" : "renewed");
    // Or a browser that is short of space may delete the site, and the learner's data with it.
    navigator.storage?.persist?.();
  });

  // An install that the network cut short goes on from where it stopped.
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
