// Whatever mapped types stand between a table and a tool, the guards of its columns are kept or the build fails.
import { expect } from "vitest";
import { type Case, testCases } from "./cases.js";

const PRELUDE = `
/** @format email */
type Email = string;
interface Generated<T> { value: T }
type Plain<T> = T extends Generated<infer Value> ? Value : T;
type Keys<T> = { [K in keyof T]: T[K] extends never ? never : K }[keyof T];
type At<T, K> = K extends keyof T ? T[K] : never;
type Drain<T> = [T] extends [unknown] ? T : never;
interface Table {
  /** How many @maximum 9 */
  size: number;
  note: string;
  /** @internal */
  admin?: boolean;
}
`;

/** Each maps `T` to an object with the same keys. Only the first keeps the checker's link to its properties. */
const MAPPINGS: Record<string, string> = {
  homomorphic: "{ [K in keyof T]: T[K] }",
  textKeys: "{ [K in keyof T & string]?: T[K] }",
  pickedKeys: "Drain<{ [K in Keys<T> & keyof T]?: Plain<T[K]> | undefined }>",
  inBranch: "{ [K in keyof T | never as K & string]?: At<T, K> }",
  respelt: "{ [K in keyof T as Lowercase<K & string>]: T[K] }",
  ofRequired: "{ [K in Extract<keyof T, keyof Required<T>>]?: Required<T>[K] }",
  inHalves: 'object & { [K in Extract<keyof T, "size">]: T[K] } & { [K in Exclude<keyof T, "size">]?: T[K] }',
};

/** Each writes the type of a tool's parameter, given the mapped one. */
const USES: Record<string, (type: string) => string> = {
  direct: (type) => `type Row = ${type};`,
  omitted: (type) => `type Row = Omit<${type}, "other">;`,
  twice: (type) => `type Row = Mapped<${type}>;`,
  extended: (type) => `interface Row extends Mapped<${type}> {}`,
  overridden: (type) => `interface Row extends Mapped<${type}> { size: number }`,
  intersected: (type) => `type Row = ${type} & { size: number };`,
  inferred: (type) =>
    `declare function infer<T>(row: T): T;\nconst row = infer({} as ${type});\ntype Row = typeof row;`,
};

const size = { type: "number", description: "How many", maximum: 9 };
const kept = { properties: { size, note: { type: "string" } } };
const generated = Object.entries(MAPPINGS).flatMap(([mapping, body]) =>
  Object.entries(USES).map(([use, write]): [string, Case] => [
    `${mapping}, ${use}`,
    [`type Mapped<T> = ${body};\n${write("Mapped<Table>")}\nconst t = tool((row: Row) => 1);`, kept],
  ]),
);

const of = (type: string, expected: Case[1]): Case => [
  `type Patch<T> = ${MAPPINGS.pickedKeys};
  type Upper<T> = Drain<{ [K in keyof T & string as Uppercase<K>]: Plain<T[K]> }>;
  type Merge<A, B> = { [K in keyof A | keyof B]?: K extends keyof B ? B[K] : At<A, K> };
  type Deep<T> = { [K in keyof T & string]: T[K] extends (infer Item)[] ? Partial<Item>[] : T[K] };
  /** @maxItems 2 */
  type Pair = { id?: 1 }[];
  interface Box<T> { to: T }
  const t = tool((row: ${type}) => 1);`,
  expected,
];
const to = { type: "string", format: "email" };

testCases(PRELUDE, {
  ...Object.fromEntries(generated),
  "an alias": of("Patch<{ to: Email }>", { properties: { to } }),
  "a wrapped column": of("Patch<{\n/** How many @maximum 9 */\nsize: Generated<number> }>", { properties: { size } }),
  "a wrapped alias": of("Patch<{ to: Generated<Email> }>", [77058]),
  "a wrapped list of one": of("Patch<{ to: Generated<Email[]> }>", [77058]),
  "but not one beside it": of("Patch<{ to: Email; id: Generated<string> }>", {
    properties: { to, id: { type: "string" } },
  }),
  "an alias as a type argument": of("Patch<Box<Email>>", [77058]),
  "a copied list's alias": of("Deep<{ all: Pair }>", { properties: { all: expect.objectContaining({ maxItems: 2 }) } }),
  "no default in a patch": of("Patch<{\n/** @default 1 */\nn: number }>", { properties: { n: { type: "number" } } }),
  "two sources": of("Merge<{ size: number }, Table>", kept),
  "a renamed constraint": of('Upper<Pick<Table, "size">>', [77064]),
  "behind another mapped type": of('Partial<Patch<Upper<Pick<Table, "admin">>>>', [77064]),
  "renamed and retyped": of("Upper<{\n/** @maximum 9 */\nn: Generated<number>; m: number }>", [77064, 77064]),
  "a renamed object keeps its own": of("Upper<{ row: { to: Email }; note: string }>", []),
  "renamed with no guard": of('Upper<Pick<Table, "note">>', []),
  "keys alone take no guard": of('Record<keyof Table & "size", number>', { properties: { size: { type: "number" } } }),
});
