// Makes small values that a schema takes, for the calls that show what a change breaks.
import { createRequire } from "node:module";
import { FORMAT_EXAMPLES } from "../../../runtime/decode/formats.js";
import { entryOf } from "../../../runtime/json/maps.js";
import type { PlainObject } from "../../../runtime/json/values.js";
import { memoise } from "../../../transformer/memoise.js";
import type { Branch } from "./branch.js";
import type { Meaning } from "./meaning.js";
import { takes } from "./questions.js";

/** No sample is longer than this as JSON. */
const MOST_CHARACTERS = 200_000;
const MOST_WORDS = 40;

const TEXTS: Record<string, string> = {
  ...FORMAT_EXAMPLES,
  duration: "P1D",
  email: "ann@example.com",
  hostname: "example.com",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  uri: "https://example.com",
  uuid: "123e4567-e89b-42d3-a456-426614174000",
  base64: "YQ==",
};

/** The shortest texts that a pattern matches, if its lookarounds are left aside. */
const wordsOf = memoise((source: string): string[] => {
  const { JS, NFA, Words } = createRequire(import.meta.url)("refa") as typeof import("refa");
  const words: string[] = [];
  try {
    const { expression, maxCharacter } = JS.Parser.fromLiteral({ source, flags: "u" }).parse({ assertions: "ignore" });
    for (const letters of NFA.fromRegex(expression, { maxCharacter }).wordSets())
      if (words.push(Words.fromUnicodeToString(Words.pickMostReadableWord(letters))) === MOST_WORDS) break;
  } catch {
    // A pattern that is too large, or has a backreference, gets no sample.
  }
  return words;
});

function* stringsOf({ rules }: Branch, length: number): Generator<string> {
  const stretched = (text: string): string[] => [text.padEnd(length, text.at(-1)), text.padStart(length, text[0])];
  for (const { value } of rules) if (Object.hasOwn(TEXTS, `${value}`)) yield* stretched(TEXTS[`${value}`] as string);
  for (const letter of ["a", "1", "A", "?"]) yield letter.repeat(length);
  for (const { keyword, value } of rules) if (keyword === "pattern") yield* wordsOf(`${value}`).flatMap(stretched);
}

function numbersNear({ rules }: Branch, near: number): number[] {
  const step = Number(rules.find(({ keyword }) => keyword === "multipleOf")?.value ?? 1);
  const multiples = [0, 1, -1].map((offset) => (Math.round(near / step) + offset) * step);
  return [near, ...multiples, near + 0.5, near - 0.5, near + 0.001, near - 0.001];
}

export function arrayOf(branch: Branch, length: number): unknown[] | undefined {
  const isUnique = length > 1 && branch.rules.some(({ keyword }) => keyword === "uniqueItems");
  const rest = branch.item(branch.prefixLength);
  const others = isUnique ? [...new Set(samplesOf(rest, length))] : [];
  if (length * (JSON.stringify(sampleOf(rest))?.length ?? 1) > MOST_CHARACTERS) return undefined;
  const items = Array.from({ length }, (_, index) =>
    isUnique && index >= branch.prefixLength ? others[index] : sampleOf(branch.item(index)),
  );
  return items.includes(undefined) ? undefined : items;
}

/** An object with its required keys, and optional ones until it has `size` keys. */
export function objectOf(branch: Branch, size = branch.min.value): PlainObject | undefined {
  const keys = [...new Set([...branch.required(), ...branch.properties().keys()])];
  const entries = keys
    .slice(0, Math.max(size, branch.required().size))
    .map((key) => [key, sampleOf(branch.properties().get(key) as Meaning)]);
  const isComplete = entries.every(([, value]) => value !== undefined);
  return isComplete && JSON.stringify(entries).length < MOST_CHARACTERS ? Object.fromEntries(entries) : undefined;
}

/** Values that may well fit a branch. The first have a size near `near`, or for numbers, such a value. */
export function* candidatesOf(branch: Branch, near?: number): Generator<unknown> {
  const { type, min, max, rules } = branch;
  for (const { keyword, value } of rules) if (keyword === "const") yield value;
  const usual = Math.min(Math.max(type === "object" ? 0 : 1, min.value), max.value);
  for (const size of new Set([near ?? usual, usual, min.value, usual + 1].filter(Number.isFinite))) {
    if (type === "number") yield* numbersNear(branch, size);
    else if (size < 0 || size > MOST_CHARACTERS) continue;
    else if (type === "string") yield* stringsOf(branch, size);
    else yield type === "array" ? arrayOf(branch, size) : objectOf(branch, size);
  }
}

/** Values that a meaning takes. With `variety`, it tries for that many different ones. */
export function* samplesOf(meaning: Meaning, variety = 1): Generator<unknown> {
  const { choices, branches } = meaning.content;
  function* candidates(): Generator<unknown> {
    yield* [...choices].filter((choice) => choice !== null);
    for (const branch of branches) {
      yield* candidatesOf(branch);
      if (branch.type === "number" || branch.type === "string")
        for (let size = 2; size <= Math.min(variety, MOST_WORDS); size++) yield* candidatesOf(branch, size);
    }
    yield null;
  }
  for (const value of candidates()) if (value !== undefined && takes(meaning, value)) yield value;
}

const samples = new WeakMap<Meaning, unknown>();

export function sampleOf(meaning: Meaning): unknown {
  return entryOf(samples, meaning, () => {
    // A recursive schema finds no value for itself here, and goes on to a branch that ends.
    samples.set(meaning, undefined);
    return samplesOf(meaning).next().value;
  });
}
