// Splits names, prose and requests into the words that are compared.
import { stemmer } from "stemmer";

/** English words that say nothing about which tool is wanted. */
const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been being but by can could did do does for from given had has have he help her
  here his how i if in into is it its just know like ll me might much my need of on or our please provide re s she should so some
  such t tell than that the their them then there these they this those to us ve want was we were what when where which
  while who why will with would you your`.split(/\s+/),
);

/** These scripts put no spaces between words, so each pair of characters stands for one. */
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const RUN = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+|\\p{N}+`, "gu");
/** The places in `getHTTPStatus` where one word ends and the next begins. */
const CAMEL_CASE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

function pairsIn(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((each, index) => characters[index] + each);
}

/** In lower case, and without accents. */
const folded = (word: string): string =>
  word
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");

/** Each word in lower case, less the stop words. A word such as `GitHub` is there both whole and in parts. */
export function wordsIn(text: string): string[] {
  const words: string[] = [];
  for (const [run, unspaced] of text.normalize("NFKC").matchAll(RUN)) {
    if (unspaced) {
      for (const pair of pairsIn(run)) words.push(pair);
      continue;
    }
    // Most words need neither splitting nor folding, which take most of the time to build an index.
    if (/^[A-Za-z][a-z]*$/.test(run)) {
      words.push(run.toLowerCase());
      continue;
    }
    const parts = run.split(CAMEL_CASE);
    for (const part of parts.length > 1 ? [...parts, run] : parts) words.push(folded(part));
  }
  return words.filter((word) => !STOP_WORDS.has(word));
}

export const stemOf = (word: string): string => stemmer(word);

const PIECE_LENGTH = 4;

/** The runs of a few letters in a word. They match forms that stemming misses, and names such as `airquality`. */
export function piecesOf(word: string): string[] {
  const padded = `^${word}$`;
  return /\d/.test(word)
    ? []
    : Array.from({ length: padded.length - PIECE_LENGTH + 1 }, (_, at) => padded.slice(at, at + PIECE_LENGTH));
}
