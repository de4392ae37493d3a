// Results of `fromSchema`, cut to an `outputSchema`. TYPES=5000 and another SEED make a longer run.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { fromSchema } from "toolsig";
import { expect, test } from "vitest";
import { z } from "zod";
import { told } from "./told.js";

const giving = (outputSchema: object, value: unknown) => fromSchema({ name: "get", outputSchema }, () => value);
const object = (properties: object) => ({ type: "object", properties });

/** Ways to say that an object has `id` and `inner`, of which some name `hash` for another branch. */
const SPELLINGS: ((inner: object) => object)[] = [
  (inner) => object({ id: {}, inner }),
  (inner) => ({ ...object({ id: {}, inner }), minProperties: 1 }),
  (inner) => ({ ...object({ id: { type: "integer", format: "snowflake" }, inner }), unevaluatedProperties: false }),
  (inner) => ({ allOf: [object({ id: {} }), object({ inner })] }),
  (inner) => ({ anyOf: [object({ id: {}, inner }), { type: "null" }] }),
  (inner) => ({ oneOf: [object({ id: { const: 2 }, hash: {} }), object({ id: { const: 1 }, inner })] }),
  (inner) => ({ type: "object", anyOf: [object({ id: { const: 1 }, inner }), object({ id: { const: 2 }, hash: {} })] }),
];

test("a result has just what a generated schema declares", async () => {
  const random = xoroshiro128plus(Number(process.env.SEED ?? 20270105));
  for (let run = 0; run < Number(process.env.TYPES ?? 100); run++) {
    let [schema, value, declared]: [object, unknown, unknown] = [{ type: "string" }, "end", "end"];
    for (let depth = uniformInt(random, 1, 3); depth > 0; depth--) {
      schema = SPELLINGS[uniformInt(random, 0, SPELLINGS.length - 1)](schema);
      value = { id: 1, hash: "secret", inner: value };
      declared = { id: 1, inner: declared };
      if (uniformInt(random, 0, 3) === 0)
        [schema, value, declared] = [{ type: "array", items: schema }, [value], [declared]];
    }
    expect(await told(giving(schema, value)), JSON.stringify(schema)).toEqual(declared);
  }
});

test("zod's discriminated union sends one branch, even where it holds itself", async () => {
  const Node = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("file"), hash: z.string().regex(/a/).regex(/b/) }),
    z.object({ kind: z.literal("folder"), children: z.array(z.lazy(() => Node)) }),
  ]);
  const file = { kind: "file", hash: "ab" };
  const folder = { kind: "folder", hash: "secret", children: [{ ...file, owner: "secret" }] };
  expect(await told(giving(Node, folder))).toEqual({ kind: "folder", children: [file] });
});

test.for([
  { patternProperties: { "^x": {} }, additionalProperties: false },
  { oneOf: [object({ a: {} }), object({ b: {} })] },
  { allOf: [{ $ref: "#/$defs/A" }, object({ b: {} })] },
  { $ref: "#/$defs/A" },
  { if: { required: ["id"] }, else: object({ a: {} }) },
  { required: ["id", "name"] },
])("a schema whose keys cannot be read is refused: %j", (rest) => {
  const schema = { ...object({ id: {} }), $defs: { A: object({ a: {} }) }, ...rest };
  expect(() => giving(schema, {})).toThrow("of the outputSchema");
});
