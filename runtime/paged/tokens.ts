// Estimates tokens without a tokenizer. Like one, it splits text into words, numbers and punctuation, and prices each.
// The prices were fitted to o200k on tools' results, code and prose, and lean a little high. See docs/large-results.md.

type Kind = "lower" | "upper" | "digit" | "space" | "line break" | "punctuation" | "control" | "not ASCII";

const PATTERNS: [Kind, RegExp][] = [
  ["lower", /[a-z]/],
  ["upper", /[A-Z]/],
  ["digit", /\d/],
  ["space", /[ \t]/],
  ["line break", /[\r\n]/],
  ["punctuation", /[!-~]/],
];

const KINDS = Array.from({ length: 128 }, (_, code): Kind => {
  return PATTERNS.find(([, pattern]) => pattern.test(String.fromCharCode(code)))?.[0] ?? "control";
});

/**
 * For each letter from a to z, those that often follow it in a word. A token seldom ends between such a pair, and often
 * between any other. That tells "information", which is one token, from as many letters of base64, which are seven.
 */
const FOLLOWERS = (
  "bcdgilmnprstvy aeilou aehiklortu aeiosu acdeflmnprstvwx aefioru aehiru aeiot acdefglmnoprstvz - e adeilostuy aeiop " +
  "acdegiostu cdglmnoprstuvw aeloprstu u acdeikmnorstuy acehiopstu aehiorstuy aceilmnprst aei aehio pt - -"
).split(" ");

/** The low five bits of a letter's code are its place in the alphabet, from 1, in either case. */
const FOLLOWER_BITS = FOLLOWERS.map((letters) =>
  [...letters.replace("-", "")].reduce((bits, letter) => bits | (1 << (letter.charCodeAt(0) & 31)), 0),
);
const isCommonPair = (first: number, second: number): boolean =>
  ((FOLLOWER_BITS[(first & 31) - 1] as number) & (1 << (second & 31))) !== 0;

/** A character that tokenizers have no token for takes one for nearly each of its bytes. */
const RARE = 2.5;

/** What a UTF-16 unit costs, from each code up to the next. */
const SCRIPTS: [from: number, tokens: number][] = [
  [0x80, 2],
  [0xa0, 0.9], // Accented Latin letters
  [0x250, 2],
  [0x370, 0.46], // Greek
  [0x400, 0.39], // Cyrillic
  [0x460, 0.52], // Armenian, Hebrew and Arabic
  [0x700, RARE],
  [0x900, 0.52], // The scripts of India, and Thai
  [0xe80, RARE],
  [0x1000, 0.65], // Burmese and Georgian
  [0x1100, RARE],
  [0x1780, 0.65], // Khmer
  [0x1800, RARE],
  [0x1e00, 0.5], // Vietnamese
  [0x1f00, RARE],
  [0x2000, 0.9], // Dashes and quotation marks
  [0x2070, 1.5], // Symbols, arrows and boxes
  [0x2800, RARE],
  [0x3000, 0.95], // Kana
  [0x3100, RARE],
  [0x4e00, 1], // Chinese characters
  [0xa000, RARE],
  [0xac00, 0.85], // Hangul
  [0xd800, 1.2], // Half of an emoji
  [0xe000, RARE],
  [0xfe00, 0.8], // Wide punctuation
];

const BLOCK = 16;
const BLOCK_PRICES = new Float64Array(0x10000 / BLOCK);
for (const [from, tokens] of SCRIPTS) BLOCK_PRICES.fill(tokens, from / BLOCK);

const codesOf = (characters: string): Set<number> => new Set([...characters].map((each) => each.charCodeAt(0)));
/** Long runs of these draw lines or indent, so tokenizers have tokens for them. */
const FILLERS = codesOf(" \t\r\n-=*#._/─━═");
const JSON_MARKS = codesOf('":,{}[]');

/** No character costs less. */
export const LEAST_TOKENS = 0.03;
/** No character costs more. */
export const MOST_TOKENS = RARE;

export function estimateTokens(text: string): number {
  let tokens = 0;
  let before: Kind = "line break";
  let last = 0;
  /** How many characters of the kind `before` have come in a row. */
  let run = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const kind = code < 128 ? (KINDS[code] as Kind) : "not ASCII";
    const continues = kind === before || (kind === "lower" && before === "upper");
    const repeats = code === last && run > 1 && code === text.charCodeAt(index - 2);
    if (repeats && kind !== "digit" && kind !== "control" && (code < 128 || FILLERS.has(code)))
      tokens += FILLERS.has(code) ? 0.06 : 0.35;
    else if (kind === "not ASCII") tokens += BLOCK_PRICES[Math.floor(code / BLOCK)] as number;
    else if (!continues) tokens += priceOfFirst(kind, before, run);
    else tokens += priceOfNext(kind, code, last, run);
    run = continues ? run + 1 : 1;
    before = kind;
    last = code;
  }
  return tokens;
}

/** The price of a character that starts a word, a number or the like, after `run` characters of another kind. */
function priceOfFirst(kind: Kind, before: Kind, run: number): number {
  switch (kind) {
    case "lower":
    case "upper":
      // One mark often joins the word after it, as in `.length`.
      return before === "punctuation" && run === 1 ? 0.35 : 1;
    case "digit":
      // A space joins whatever follows it, except a number.
      return before === "space" ? 2 : 1;
    case "space":
      return LEAST_TOKENS;
    case "line break":
      return before === "punctuation" ? 0.125 : 1;
    default:
      return 1;
  }
}

/** The price of a character that follows `run` others of its word, number or the like. */
function priceOfNext(kind: Kind, code: number, last: number, run: number): number {
  switch (kind) {
    case "lower":
      return !isCommonPair(last, code) ? 0.55 : run < 12 ? LEAST_TOKENS : 0.45;
    case "upper":
      return isCommonPair(last, code) ? 0.12 : 0.9;
    case "digit":
      return run % 3 === 0 ? 1 : LEAST_TOKENS;
    case "space":
      return run === 1 ? 1 : 0.5;
    case "line break":
      return 0.125;
    case "punctuation":
      return run < 4 && JSON_MARKS.has(code) && JSON_MARKS.has(last) ? LEAST_TOKENS : run < 3 ? 0.2 : 0.65;
    default:
      return 1;
  }
}
