// Random schemas, each with a generator of values that fit it.
import fc from "fast-check";

export interface Typed {
  schema: Record<string, unknown>;
  values: fc.Arbitrary<unknown>;
}

const key = fc.constantFrom("a", "b", "id", "kind", "__proto__", "constructor", "0", "x y", 'q":');
const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 6 }),
  fc.constantFrom("", "42", "true", "null", "[1]", '{"a":1}', "ASC", "```", ": ", "\\", "// x"),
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
