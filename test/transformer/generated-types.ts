// Types whose values are plain JSON, so that the compiler can judge the very value that a model would send.
// Left out are the types to which the compiler is laxer than JSON Schema by design: `{}`, which takes any value,
// and unions of objects with no discriminant, which take each other's keys.
import fc from "fast-check";

interface Generated {
  text: string;
  values: fc.Arbitrary<unknown>;
}

export const PRELUDE = `interface Tree<T> { value: T; children?: Tree<T>[] }
type Nested<T> = { leaf: T } | Nested<T>[];
type Writable<T> = { -readonly [K in keyof T]: T[K] };
type ItemOf<T> = T extends readonly (infer Item)[] ? Item : never;`;

const KEYS = ["id", "name", "size", "a b", "kind2"];
const literal = fc.constantFrom("a", "b", "A", "", "42", "true", 0, 1, -2.5, true, false);
const scalar = fc.oneof(literal, fc.constantFrom(null, "ord_1", "7px", "[1]", 42));

const leaf: fc.Arbitrary<Generated> = fc.oneof(
  fc.constantFrom<Generated>(
    { text: "string", values: fc.constantFrom("", "a", "42", "🙂") },
    { text: "number", values: fc.constantFrom(0, 42, -2.5) },
    { text: "boolean", values: fc.boolean() },
    { text: "null", values: fc.constant(null) },
    { text: "`ord_\u0024{string}`", values: fc.constantFrom("ord_", "ord_1") },
    { text: "`\u0024{number}px`", values: fc.constantFrom("7px", "-1.5px") },
  ),
  fc.uniqueArray(literal, { minLength: 1, maxLength: 4 }).map((choices) => ({
    text: `(${choices.map((choice) => JSON.stringify(choice)).join(" | ")})`,
    values: fc.constantFrom(...choices),
  })),
);

function objectOf(members: [key: string, type: Generated, optional: boolean][], allOptional = false): Generated {
  const requiredKeys = allOptional ? [] : members.filter(([, , optional]) => !optional).map(([key]) => key);
  return {
    text: `{ ${members.map(([key, { text }, optional]) => `"${key}"${optional ? "?" : ""}: ${text}`).join("; ")} }`,
    values: fc.record(Object.fromEntries(members.map(([key, { values }]) => [key, values])), {
      requiredKeys,
      noNullPrototype: true,
    }),
  };
}

const tagged = (kind: string, type: Generated): Generated =>
  objectOf([
    ["kind", { text: `"${kind}"`, values: fc.constant(kind) }, false],
    [`${kind}Value`, type, false],
  ]);

const union = (...members: Generated[]): Generated => ({
  text: `(${members.map(({ text }) => text).join(" | ")})`,
  values: fc.oneof(...members.map(({ values }) => values)),
});

const listOf = ({ text, values }: Generated): Generated => ({
  text: `${text}[]`,
  values: fc.array(values, { maxLength: 3 }),
});

function typesOfDepth(depth: number): fc.Arbitrary<Generated> {
  if (depth === 0) return leaf;
  const inner = typesOfDepth(depth - 1);
  const members = fc.uniqueArray(fc.tuple(fc.constantFrom(...KEYS), inner, fc.boolean()), {
    minLength: 1,
    maxLength: 3,
    selector: ([key]) => key,
  });
  return fc.oneof(
    leaf,
    inner.map(listOf),
    members.map((list) => objectOf(list)),
    members.map((list) => ({
      text: `Writable<Readonly<Partial<${objectOf(list).text}>>>`,
      values: objectOf(list, true).values,
    })),
    fc.tuple(members, inner).map(([list, extra]) => ({
      text: `(${objectOf(list).text} & ${objectOf([["extra", extra, false]]).text})`,
      values: objectOf([...list, ["extra", extra, false]]).values,
    })),
    fc.tuple(members, inner).map(([list, dropped]) => ({
      text: `Omit<${objectOf([...list, ["extra", dropped, false]]).text}, "extra">`,
      values: objectOf(list).values,
    })),
    fc.tuple(leaf, inner).map(([first, second]) => union(first, second)),
    fc.tuple(inner, inner).map(([first, second]) => union(tagged("first", first), tagged("second", second))),
    fc.tuple(inner, inner).map(([first, second]) => ({
      text: `[${first.text}, (${second.text})?]`,
      values: fc.oneof(fc.tuple(first.values), fc.tuple(first.values, second.values)),
    })),
    fc.tuple(inner, leaf).map(([first, rest]) => ({
      text: `[${first.text}, ...${rest.text}[]]`,
      values: fc.tuple(first.values, listOf(rest).values).map(([head, tail]) => [head, ...tail]),
    })),
    inner.map(({ text, values }) => ({
      text: `Record<string, ${text}>`,
      values: fc.dictionary(fc.constantFrom(...KEYS), values, { maxKeys: 2, noNullPrototype: true }),
    })),
    inner.map(({ text, values }) => ({
      text: `Record<"y" | "x", ${text}>`,
      values: fc.record({ x: values, y: values }, { noNullPrototype: true }),
    })),
    inner.map(({ text, values }) => ({ text: `ItemOf<${text}[]>`, values })),
    inner.map(({ text, values }) => ({
      text: `Tree<${text}>`,
      values: fc.tuple(values, values).map(([outer, value]) => ({ value: outer, children: [{ value, children: [] }] })),
    })),
    inner.map(({ text, values }) => ({
      text: `Nested<${text}>`,
      values: values.map((value) => [[{ leaf: value }], []]),
    })),
  );
}

export const types = typesOfDepth(3);

/** The value with one part replaced, removed or added. */
export function mutationsOf(value: unknown): fc.Arbitrary<unknown> {
  const replaced = fc.oneof(scalar, fc.constantFrom([], [0], { id: "a" }));
  if (typeof value !== "object" || value === null) return replaced;
  const entries = Object.entries(value);
  const rebuild = (list) => (Array.isArray(value) ? list.map(([, item]) => item) : Object.fromEntries(list));
  const added = scalar.map((item) => rebuild([...entries, ["unheardOf", item]]));
  if (entries.length === 0) return fc.oneof(replaced, added);
  const position = fc.nat(entries.length - 1);
  const changed = position.chain((at) =>
    mutationsOf(entries[at][1]).map((item) => rebuild(entries.with(at, [entries[at][0], item]))),
  );
  return fc.oneof(
    replaced,
    added,
    position.map((at) => rebuild(entries.toSpliced(at, 1))),
    changed,
    changed,
  );
}
