// How the search's terms are found in a text: on the page of results, and on the page that a result opens.
const JAPANESE = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}ー";
export const IS_JAPANESE = new RegExp(`^[${JAPANESE}]`, "u");
const RUN = new RegExp(`[${JAPANESE}]+|(?:(?![${JAPANESE}])[\\p{L}\\p{N}])+`, "gu");

export const runsOf = (text) => text.normalize("NFKC").toLowerCase().match(RUN) ?? [];

// The terms hold only letters and digits. A text that is split by the pattern has them at the odd places.
export function patternOf(terms) {
  const whole = (term) => (IS_JAPANESE.test(term) ? term : `(?<![\\p{L}\\p{N}])0*${term}(?![\\p{L}\\p{N}])`);
  return new RegExp(`(${terms.map(whole).join("|")})`, "giu");
}

// The place of the first text that has most of the terms, or -1 if there is no text.
export function placeOfBest(texts, pattern) {
  const counts = texts.map((text) => new Set(text.toLowerCase().match(pattern)).size);
  return counts.indexOf(Math.max(...counts));
}
