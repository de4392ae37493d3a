import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { fromSchema, type JsonSchema, toolset } from "toolsig";
import { expect, test } from "vitest";
import { PORTABLE, PORTABLE_STRICT } from "../../runtime/lowering/dialects/portable.js";
import { lowerParameters } from "../../runtime/lowering/lower.js";
import { writtenOut } from "../../runtime/lowering/recursion.js";
import { expectStrict } from "./strict-oracle.js";
import { targets } from "./targets.js";
import { labelled, TooDeep, writeValue } from "./writer.js";

// The names are few, and those that the lowering itself uses, so that branches overlap and names collide.
const name = fc.constantFrom("a", "key", "value", "option1", "option2", "$x", "@x", "_x", "0", "rest", "otherEntries");

const { node, object } = fc.letrec<Record<"node" | "shaped" | "object" | "tuple" | "union", JsonSchema>>((tie) => ({
  node: fc.oneof(
    { maxDepth: 3, depthIdentifier: "node" },
    fc.constantFrom<JsonSchema[]>(
      {},
      { type: "string" },
      { type: "integer" },
      { type: "null" },
      { type: ["string", "null"] },
      { type: ["number", "boolean"] },
      { type: "string", enum: ["a"] },
      { type: ["string", "null"], enum: ["b", null] },
      { type: "object" },
      { type: ["object", "null"] },
    ),
    tie("shaped"),
    tie("union"),
    fc.constantFrom({ $ref: "#/$defs/A" }, { $ref: "#/$defs/B" }),
  ),
  shaped: fc.oneof(
    tie("object"),
    tie("object"),
    tie("tuple"),
    tie("node").map((items): JsonSchema => ({ type: "array", items })),
    tie("node").map((additionalProperties): JsonSchema => ({ type: "object", additionalProperties })),
  ),
  object: fc
    .tuple(
      fc.uniqueArray(fc.tuple(name, tie("node"), fc.boolean()), { maxLength: 3, selector: ([key]) => key }),
      fc.option(tie("node"), { freq: 2 }),
    )
    .map(([members, others]) => ({
      type: "object",
      properties: Object.fromEntries(members),
      required: members.filter(([, , required]) => required).map(([key]) => key),
      ...(others && members.length !== 2 && { additionalProperties: others }),
    })),
  tuple: fc
    .tuple(fc.array(tie("node"), { minLength: 1, maxLength: 2 }), fc.nat(1), fc.option(tie("node"), { freq: 2 }))
    .map(([prefixItems, optional, rest]) => ({
      type: "array",
      prefixItems,
      minItems: prefixItems.length - optional,
      ...(rest ? { items: rest } : { items: {}, maxItems: prefixItems.length }),
    })),
  union: fc.array(tie("node"), { minLength: 2, maxLength: 3 }).map((anyOf) => ({ anyOf })),
}));

/** A definition cannot be its own branch, so those that are unions hold only objects. */
const definition = fc.oneof(
  object,
  fc.array(object, { minLength: 2, maxLength: 2 }).map((anyOf) => ({ anyOf })),
);

const parameters = fc
  .tuple(object, node, definition, definition)
  .map(([root, main, A, B]) => labelled({ ...root, properties: { ...root.properties, main }, $defs: { A, B } }));

/** Skips a schema that is too large for a strict mode. */
function withinLimits<T>(open: () => T): T {
  try {
    return open();
  } catch (error) {
    fc.pre(!(error instanceof RangeError));
    throw error;
  }
}

const dialects = [
  ["chat", false],
  ["chat", true],
  ["anthropic", false],
  ["bedrock", true],
  ["gemini", false],
  ["ollama", false],
  ["chat", false, PORTABLE],
  ["chat", true, PORTABLE_STRICT],
] as const;

test.for(dialects)("a value written to the lowered schema decodes to the original: %s, strict: %s", async (dialect) => {
  const [provider, strict, portable] = dialect;
  const ajv = new Ajv2020({ strict: false, validateSchema: false, ownProperties: true, code: { optimize: false } });
  let checked = 0;
  const property = fc.asyncProperty(parameters, fc.infiniteStream(fc.noBias(fc.nat())), async (schema, numbers) => {
    let received: unknown;
    const take = fromSchema({ name: "take", parameters: schema }, (args) => {
      received = args;
    });
    const { shown, call } = withinLimits(() => targets[provider].open(toolset(take), { strict, portable: !!portable }));
    const lowered = shown[0]?.parameters ?? {};
    if (provider === "chat" && strict) expectStrict(lowered);
    const fits = ajv.compile(lowered);
    // The writer finds its way by references and lists of types, which the portable form spells otherwise.
    const layout = portable
      ? lowerParameters(take.schema.parameters, { ...portable, respell: (root) => root }).parameters
      : lowered;

    for (let round = 0; round < 10; round++) {
      try {
        const [original, sent] = writeValue(
          portable ? writtenOut(schema) : schema,
          provider === "ollama" ? schema : layout,
          (bound) => numbers.next().value % bound,
        );
        expect(fits(sent), JSON.stringify({ sent, errors: fits.errors })).toBe(true);
        const repairs: unknown[] = [];
        const answers = await call([["take", sent]], { onCall: (report) => repairs.push(...report.repairs) });
        expect([answers, repairs], JSON.stringify({ sent, original })).toEqual([[{ failed: false, text: "null" }], []]);
        expect(received, JSON.stringify({ sent })).toEqual(original);
        checked++;
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error;
      }
    }
  });
  const numRuns = portable ? 50 : 150;
  await fc.assert(property, { seed: 6, numRuns, endOnFailure: true });
  expect(checked).toBeGreaterThan(numRuns * 6);
});
