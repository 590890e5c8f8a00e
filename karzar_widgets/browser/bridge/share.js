/** Hands a link or a text to the phone's share sheet, or else copies it. */

const COPIED = "لینک این صفحه کپی شد.";
const ONLY_HERE = "لینک کپی شد، ولی فقط روی همین کامپیوتر باز می‌شود.";
const TEXT_COPIED = "کپی شد؛ حالا می‌توانی آن را در هر پیام‌رسانی بچسبانی.";

/** A class's phones use plain HTTP, where there is no clipboard API. @param {string} text */
function copyTheOldWay(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position:fixed;top:0;opacity:0";
  document.body.appendChild(field).select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

/** @param {string} text */
const copy = async (text) => (await navigator.clipboard?.writeText(text).then(() => true, () => false)) || copyTheOldWay(text);

/**
 * @param {string | null | undefined} address Where others can open the app: `null` if nowhere, and else here.
 * @param {string | undefined} route By default, the screen's own.
 * @param {(text: string) => void} say
 */
export async function shareLink(address, route, say) {
  const url = (address || location.href.split("#")[0]) + (route ? `#${route}` : location.hash);
  if (navigator.share && address !== null) return navigator.share({ title: document.title, url }).catch(() => {});
  say(!(await copy(url)) ? url : address === null ? ONLY_HERE : COPIED);
}

/**
 * @param {string} text
 * @param {(text: string) => void} say
 */
export async function shareText(text, say) {
  if (navigator.share) return navigator.share({ text }).catch(() => {});
  say((await copy(text)) ? TEXT_COPIED : text);
}
