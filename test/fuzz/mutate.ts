/** Gives a whole number below its argument. */
export type Random = (below: number) => number;

/** A small seeded generator (xorshift), so that a failure can be replayed. */
export function seeded(seed: number): Random {
  let state = seed || 1;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

const TOKENS = [
  ..."{}[](),:=\"'\\`#/*\n\t -+.e0\u0000\u2028\ud83d",
  ...String.raw`__proto__ constructor prototype "__proto__":{"polluted":1}, "constructor":{"prototype":{"polluted":1}},
    null None True false NaN 1e999 9007199254740993 -0 \u00 \x4 \U0011 ''' r' /* */ // [] {} "" "[1]" "42" "ASC"
    "kind":"drop", "next":{ <<function>> <TOOLCALL> 😀`.split(/\s+/),
  "```json\n",
  "[".repeat(300),
];

const pick = <T>(items: readonly T[], random: Random): T => items[random(items.length)] as T;

/** Cuts, repeats, splices and corrupts a text, once or a few times. */
export function mutate(original: string, corpus: readonly string[], random: Random): string {
  let text = original;
  for (let edits = 1 + random(2) * random(4); edits > 0; edits--) {
    const start = random(text.length + 1);
    const end = Math.min(text.length, start + random(12));
    const [before, middle, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
    const donor = pick(corpus, random);
    const from = random(donor.length);
    const scalar = /(?<=[:=[,])("[^"]*"|[\w.-]+)(?=[,}\])])/;
    text = pick(
      [
        () => before,
        () => before + after,
        () => before + middle + middle + after,
        () => before + middle.toUpperCase() + after,
        () => before + pick(TOKENS, random) + middle + after,
        () => before + donor.slice(from, from + random(40)) + after,
        () => before + (middle + after).replace(scalar, () => pick(TOKENS, random)),
        () => before + (middle + after).replace(scalar, (value) => JSON.stringify(value)),
        () => JSON.stringify(text),
      ],
      random,
    )();
  }
  return text;
}
