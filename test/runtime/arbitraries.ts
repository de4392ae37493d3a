// Random schemas, each with a generator of values that fit it.
import fc from "fast-check";

export interface Typed {
  schema: Record<string, unknown>;
  values: fc.Arbitrary<unknown>;
}

const key = fc.constantFrom("a", "b", "id", "kind", "__proto__", "constructor", "0", "x y", 'q":');
const text = fc.oneof(
  // A union refuses a string that spells another branch's array or object.
  fc.string({ unit: "binary", maxLength: 6 }).filter((each) => !/^\s*[[{]/.test(each)),
  fc.constantFrom("", "42", "true", "null", "[x]", "{a}", "ASC", "```", ": ", "\\", "// x"),
);
const number = fc.oneof(fc.integer(), fc.double({ min: -1e9, max: 1e9, noNaN: true }));

const leaves: Typed[] = [
  { schema: { type: "string" }, values: text },
  { schema: { type: "number" }, values: number },
  { schema: { type: "integer", minimum: 0 }, values: fc.nat() },
  { schema: { type: ["boolean", "null"] }, values: fc.constantFrom(true, false, null) },
  { schema: { type: "string", enum: ["asc", "desc"] }, values: fc.constantFrom("asc", "desc") },
  { schema: { enum: [1, "one"] }, values: fc.constantFrom(1, "one") },
  { schema: {}, values: fc.oneof(text, number, fc.array(text), fc.dictionary(key, number)) },
];

function objectOf(fields: [string, Typed, boolean][]): Typed {
  const entries = fields.map(([name, { values }, required]) =>
    values.chain((value) => fc.constantFrom([[name, value]], required ? [[name, value]] : [])),
  );
  return {
    schema: {
      type: "object",
      properties: Object.fromEntries(fields.map(([name, { schema }]) => [name, schema])),
      required: fields.filter(([, , required]) => required).map(([name]) => name),
      additionalProperties: false,
    },
    values: fc.tuple(...entries).map((present) => Object.fromEntries(present.flat())),
  };
}

const generators = fc.letrec<{ any: Typed; object: Typed }>((tie) => ({
  object: fc
    .uniqueArray(fc.tuple(key, tie("any"), fc.boolean()), { selector: ([name]) => name, maxLength: 3 })
    .map(objectOf),
  any: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...leaves),
    tie("object"),
    tie("any").map(({ schema, values }) => ({
      schema: { type: "array", items: schema },
      values: fc.array(values, { maxLength: 3 }),
    })),
    tie("any").map(({ schema, values }) => ({
      schema: { type: "object", additionalProperties: schema },
      values: fc.dictionary(key, values, { maxKeys: 2 }),
    })),
    fc.array(tie("any"), { minLength: 2, maxLength: 3 }).map((branches) => ({
      schema: { anyOf: branches.map(({ schema }) => schema) },
      values: fc.oneof(...branches.map(({ values }) => values)),
    })),
  ),
}));

/** The parameters of a tool, with the JSON text of a valid call. */
export const validCall = generators.object.chain(({ schema, values }) =>
  values.map((value) => ({ parameters: schema, text: JSON.stringify(value) })),
);

/** Spoils some of a value's parts in the ways that models do, harmless or not. */
export function withSlips(value: unknown, dice: Iterator<number>): unknown {
  const slips = [() => JSON.stringify(value), () => null, () => (Array.isArray(value) ? (value[0] ?? 0) : [value])];
  const slip = slips[dice.next().value % 16];
  if (slip) return slip();
  if (typeof value === "string") return dice.next().value % 2 ? value : value.toUpperCase();
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withSlips(item, dice));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withSlips(item, dice)]));
}

/** A value that a model means, and a way in which it might send it. */
export interface Meant {
  schema: Record<string, unknown>;
  meant: unknown;
  sent: unknown;
}

const sentAs = (schema: Meant["schema"], meant: unknown, ...ways: unknown[]): fc.Arbitrary<Meant> =>
  fc.constantFrom(meant, ...ways).map((sent) => ({ schema, meant, sent }));

/** The ways in which models send a list: as text, as XML would have it, by index, joined, or as its only item. */
function listSentAs(items: Meant["schema"], meant: unknown[], sent: unknown[]): fc.Arbitrary<Meant> {
  const ways: unknown[] = [sent, JSON.stringify(sent), { item: sent }, { items: JSON.stringify(sent) }, { ...sent }];
  if (sent.every((item) => typeof item !== "object")) ways.push(sent.join(), sent.join(" "));
  if (sent.length === 1 && !Array.isArray(meant[0]) && meant[0] !== null) ways.push(sent[0]);
  return sentAs({ type: "array", items }, meant, ...ways);
}

const word = fc.constantFrom("ann", "42", "test", "true");
const scalars = [
  fc.nat(999).chain((n) => sentAs({ type: "integer" }, n, String(n), `${n}.`, [n])),
  fc.constantFrom(7, null).chain((n) => sentAs({ type: ["number", "null"] }, n, String(n))),
  fc.boolean().chain((flag) => sentAs({ type: "boolean" }, flag, String(flag), Number(flag))),
  fc.constantFrom("asc", "desc").chain((way) => sentAs({ enum: ["asc", "desc"] }, way, way.toUpperCase(), way[0])),
  word.chain((text) => sentAs({ type: "string" }, text)),
  word.chain((text) => sentAs({ type: "string", pattern: "^ord_" }, `ord_${text}`)),
  word.chain((text) => sentAs({ type: "object" }, { text }, JSON.stringify({ text }))),
];

const listOf = (item: fc.Arbitrary<Meant>): fc.Arbitrary<Meant> =>
  fc.tuple(fc.array(item, { minLength: 1, maxLength: 3 }), fc.nat(3)).chain(([items, length]) => {
    const [meant, sent] = (["meant", "sent"] as const).map((side) => items.slice(0, length).map((each) => each[side]));
    return listSentAs(items[0].schema, meant, sent);
  });

const recordOf = (value: fc.Arbitrary<Meant>): fc.Arbitrary<Meant> =>
  value.chain(({ schema, meant, sent }) =>
    sentAs({ type: "object", properties: { a: schema } }, { a: meant }, { a: sent }, JSON.stringify({ a: sent })),
  );

const namesOrName = fc.array(word, { maxLength: 2 }).chain((names) => {
  const anyOf = [{ type: "string" }, { type: "array", items: { type: "string" } }];
  return sentAs({ anyOf }, names, JSON.stringify(names));
});

/** A call with the arguments that were meant, and text that may have slips at any level. */
export const meantCall = recordOf(
  fc.oneof(
    namesOrName,
    ...scalars.flatMap((scalar) => [scalar, listOf(scalar), listOf(recordOf(scalar)), recordOf(listOf(scalar))]),
  ),
).chain(({ schema, meant, sent }) => {
  const text = JSON.stringify(sent);
  const texts = [text, `{}${text}`, text + text, `\`\`\`json\n${text}\n\`\`\``, `${text} ok`, `{"arguments":${text}}`];
  return fc.constantFrom(...texts).map((slipped) => ({ parameters: schema, meant, text: slipped }));
});
