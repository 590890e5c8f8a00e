/** Hands the screen's link to the phone's share sheet, or else copies it. */

const COPIED = "لینک این صفحه کپی شد.";
const ONLY_HERE = "لینک کپی شد، ولی فقط روی همین کامپیوتر باز می‌شود.";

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

/**
 * @param {string | null | undefined} address Where others can open the app: `null` if nowhere, and else here.
 * @param {(text: string) => void} say
 */
export async function share(address, say) {
  const url = address ? address + location.hash : location.href;
  if (navigator.share && address !== null) return navigator.share({ title: document.title, url }).catch(() => {});
  const isCopied = (await navigator.clipboard?.writeText(url).then(() => true, () => false)) || copyTheOldWay(url);
  say(!isCopied ? url : address === null ? ONLY_HERE : COPIED);
}
