/** Finds which recorded text gets the same verdict as a typed one. quizzes/spellings.py has judged them all. */

/** @typedef {{folds: string[][], known: string[][], number: string, wrong: string, unreadable: string}} Spellings */

/** Where a recorded screen shows what was typed. */
const TYPED = "\ue000";

/** @param {string} text */
function inLowestTerms(text) {
  const parts = /^(-?)0*([1-9]\d*)\/0*([1-9]\d*)$/.exec(text);
  if (!parts) return text.replace(/^(%?-?)0+(?=\d)/, "$1");
  const [top, bottom] = [BigInt(parts[2]), BigInt(parts[3])];
  let [shared, rest] = [top, bottom];
  while (rest) [shared, rest] = [rest, shared % rest];
  return `${parts[1]}${top / shared}/${bottom / shared}`;
}

/**
 * @param {string} typed
 * @param {Spellings} spellings
 */
export function recordedText(typed, { folds, known, number, wrong, unreadable }) {
  const text = folds.reduce((text, [from, to]) => text.replaceAll(from, to), typed.normalize("NFKC"));
  if (!new RegExp(number).test(text)) return unreadable;
  const spelling = inLowestTerms(text);
  return known.find((texts) => texts.includes(spelling))?.[0] ?? wrong;
}

/** @type {(html: string, typed: string) => string} */
export const withTyped = (html, typed) => html.replaceAll(TYPED, () => typed.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`));
