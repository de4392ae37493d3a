// The promises of paging, on generated results. TOOLSIG_PAGED_RUNS sets how many are tried.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTables } from "./read-tables.js";
import { allPages, bodyOf, handleIn, log, open, readWhole, tokensIn } from "./support.js";

const SETTINGS = { seed: 28, numRuns: Number(process.env.TOOLSIG_PAGED_RUNS ?? 20) };

const phrase = fc.oneof(
  fc.lorem({ maxCount: 8 }),
  fc.string(),
  fc.uuid(),
  fc.base64String({ maxLength: 60 }),
  fc.constantFrom("", "^", "東京は晴れです。", "a\r\nb\n", "😀😀", 'say "hi" \\ ', "Привет, мир"),
);
const long = fc.array(phrase, { minLength: 40, maxLength: 200, size: "max" }).map((phrases) => phrases.join(" "));
const key = fc.constantFrom("id", "name", "user", "a/b", "~x", "", "two words", "0", "a,b", "é");
const small = fc.oneof(
  phrase,
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.boolean(),
  fc.constant(null),
);

/** A generator of generators: the rows of one list have one shape, with optional keys and repeated values. */
function shapes(depth: number, leaves: fc.Arbitrary<unknown>[]): fc.Arbitrary<fc.Arbitrary<unknown>> {
  const leaf = fc.oneof(
    fc.constantFrom(...leaves),
    small.map(fc.constant),
    fc.tuple(small, small).map((two) => fc.constantFrom(...two)),
  );
  if (depth === 0) return leaf;
  const inner = shapes(depth - 1, leaves);
  return fc.oneof(
    leaf,
    rowShapes(inner),
    rowShapes(inner).map((row) => fc.array(row, { maxLength: 3 })),
  );
}
const rowShapes = (inner: fc.Arbitrary<fc.Arbitrary<unknown>>) =>
  fc
    .tuple(fc.dictionary(key, inner, { minKeys: 1, maxKeys: 4 }), fc.boolean())
    .map(([fields, isOptional]) => fc.record(fields, isOptional ? { requiredKeys: [] } : {}));
const rows = (leaves: fc.Arbitrary<unknown>[], maxLength: number) =>
  rowShapes(shapes(2, leaves)).chain((row) => fc.array(row, { minLength: 10, maxLength, size: "max" }));

const sometimesLong = fc.oneof({ arbitrary: small, weight: 60 }, long);
const lists = rows([small, sometimesLong], 40);
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const results = fc
  .oneof(
    lists,
    long.map((text) => `Text: ${text}`),
    fc.dictionary(key, fc.oneof(lists, long, small), { minKeys: 2, maxKeys: 3 }),
    fc.array(small, { minLength: 200 }),
  )
  .map(asJson);
const budgets = fc.constantFrom(100, 200, 500, 1500);

/** Sends a value, and checks that it and each later answer are within the budget by a real tokenizer. */
async function sendWithin(tokens: number, value: unknown) {
  const tools = open({ tokens });
  const checked = (answer: string) => {
    expect(tokensIn(answer), answer).toBeLessThanOrEqual(tokens * 1.1);
    expect(answer).not.toMatch(/^Error|[\ud800-\udfff]/u);
    return answer;
  };
  const handle = handleIn(checked(await tools.send(value)));
  fc.pre(handle !== undefined);
  return { runs: tools.runs, read: async (args: object) => checked(await tools.read({ handle, ...args })) };
}

test("reading every page gives back the whole value, and the function runs once", async () => {
  await fc.assert(
    fc.asyncProperty(results, budgets, async (value, tokens) => {
      const { read, runs } = await sendWithin(tokens, value);
      expect([await readWhole(read), runs()]).toEqual([value, 1]);
    }),
    SETTINGS,
  );
});

const leavesOf = (value: unknown): unknown[] =>
  value && typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [value];

test("a search shows any value, or any piece of a text", async () => {
  await fc.assert(
    fc.asyncProperty(results, fc.nat(), fc.nat(), async (value, which, where) => {
      const leaves = leavesOf(value).map(String).filter(Boolean);
      fc.pre(leaves.length > 0);
      const letters = [...leaves[which % leaves.length]];
      const search = letters
        .slice(where % letters.length)
        .slice(0, 30)
        .join("");
      const page = await (await sendWithin(500, value)).read({ search });
      expect(page.includes(search) || page.includes(JSON.stringify(search).slice(1, -1)), page).toBe(true);
    }),
    SETTINGS,
  );
});

test("a search's pages have each matching row once", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(99), { minLength: 300, maxLength: 400 }), fc.nat(9), async (numbers, digit) => {
      const { read } = await sendWithin(
        200,
        numbers.map((number) => ({ number })),
      );
      const found = (await allPages(read, { search: `${digit}` })).flatMap((page) => page.match(/^\/\d+/gm) ?? []);
      expect(found).toEqual(numbers.flatMap((number, at) => (`${number}`.includes(`${digit}`) ? `/${at}` : [])));
    }),
    { ...SETTINGS, numRuns: Math.ceil(SETTINGS.numRuns / 4) },
  );
});

test("a preview that says nothing is missing can be read back as the whole value", async () => {
  await fc.assert(
    fc.asyncProperty(rows([small], 14).map(asJson), async (value) => {
      // The spaces put the text past the budget, and are no part of its value.
      const preview = await open({ tokens: 15_000 }).send(JSON.stringify(value) + " ".repeat(500_000));
      expect(preview).toMatch(/^\[Preview\. Nothing is missing/);
      expect(readTables(bodyOf(preview))).toEqual(value);
    }),
    { ...SETTINGS, numRuns: SETTINGS.numRuns * 2 },
  );
});

test("a result well within the budget is unchanged, byte for byte", async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(results, fc.jsonValue(), fc.json()), async (value) => {
      const plain = await open(null).send(value);
      expect(await open({ tokens: tokensIn(plain) * 2 + 100 }).send(value)).toBe(plain);
    }),
    SETTINGS,
  );
});

test("one owner never reads another's result, even an equal one or one that was just read", async () => {
  const names = fc.constantFrom("ann", "Ann", "ann ", "ann:", '"ann"', "__proto__", "\ud800", "\ud801", "undefined");
  const steps = fc.array(fc.tuple(fc.boolean(), names, fc.nat(2)), { minLength: 20, maxLength: 40 });
  const texts = [0, 1, 2].map((at) => `secret ${at}\n${log(30)}`);
  const handles = await Promise.all(texts.map(async (text) => handleIn(await open({ tokens: 100 }).send(text))));
  await fc.assert(
    fc.asyncProperty(steps, async (taken) => {
      // Redis takes its keys as UTF-8, in which some different strings are the same.
      const entries = new Map();
      const store = {
        get: (key: string) => entries.get(Buffer.from(key).toString()),
        set: (key: string, text: string) => entries.set(Buffer.from(key).toString(), text),
      };
      const { send, read } = open({ tokens: 100, store, owner: ({ user }) => user });
      const owned = new Set<string>();
      for (const [isSending, user, at] of taken) {
        if (isSending) {
          await send(texts[at], { context: { user } });
          owned.add(at + user);
        } else {
          const answer = await read({ handle: handles[at] }, { context: { user } });
          expect(answer).toMatch(owned.has(at + user) ? `secret ${at}` : /^Error: That result has expired\./);
        }
      }
    }),
    SETTINGS,
  );
});
