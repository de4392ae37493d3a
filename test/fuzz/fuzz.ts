import assert from "node:assert/strict";
import type { CompiledTool, JsonSchema } from "../../runtime/index.js";
import { forGorilla, ToolError, toolset } from "../../runtime/index.js";
import { createTool } from "../../runtime/tools/tool.js";
import { mutate, seeded } from "./mutate.js";

const object = (properties: Record<string, JsonSchema>, ...required: string[]) => ({
  type: "object" as const,
  properties,
  required,
});
const next = { $ref: "#/$defs/Link" };

// Written out, so that the fuzzer needs no build and still reaches every kind of node.
const compiled: CompiledTool = {
  v: 1,
  args: ["*"],
  schema: {
    name: "run",
    parameters: {
      ...object({
        id: { type: "integer", minimum: 0 },
        price: { type: ["number", "null"], multipleOf: 0.01 },
        sorts: { type: "array", items: { enum: ["asc", "desc"] }, uniqueItems: true },
        level: { enum: ["Low", "High"] },
        due: { type: "string", format: "date-time" },
        big: { type: "string", pattern: "^-?\\d+$" },
        url: { type: "string", format: "uri" },
        bytes: { type: "string", contentEncoding: "base64" },
        pairs: {
          type: "array",
          items: { type: "array", prefixItems: [{ type: "number" }, {}], minItems: 2, maxItems: 2 },
        },
        byName: { type: "object", additionalProperties: object({ n: { type: "number", default: 1 } }) },
        action: {
          anyOf: [
            object({ kind: { enum: ["add"] }, text: { type: "string", maxLength: 9 } }, "kind", "text"),
            object({ kind: { enum: ["drop"] }, all: { type: "boolean" } }, "kind"),
          ],
        },
        next,
        data: {},
      }),
      $defs: {
        Link: {
          anyOf: [
            object({ next, a: { type: "number" } }, "a"),
            object({ next, b: { type: "boolean" } }),
            { type: "array", items: next },
            { type: "integer" },
          ],
        },
      },
    },
  },
  notes: {
    properties: {
      sorts: { as: "Set" },
      level: { members: [1, 2] },
      due: { as: "Date" },
      big: { as: "bigint" },
      url: { as: "URL" },
      bytes: { as: "Uint8Array" },
      pairs: { as: "Map" },
    },
  },
};

const CORPUS = [
  '{"id":12500,"price":19.99,"sorts":["asc","desc"],"level":"High"}',
  '{"due":"2030-01-31T09:30:00Z","big":"-12","url":"https://example.com/a","bytes":"AP8="}',
  '{"pairs":[[1,"a"],[2,{"b":null}]],"byName":{"x":{},"__proto__":{"n":2}}}',
  '{"action":{"kind":"add","text":"é\\n😀"},"data":[{"constructor":{"a":-1.5e3}}]}',
  '{"next":{"next":[{"a":1},{"next":{"next":7,"b":true},"a":2}],"b":false}}',
  '```json\n{id: \'4\', /* c */ action: \'{"kind":"DROP","all":"true"}\', sorts: \'ASC\', level: 2, price: None,}\n```',
  "[run(12, price=.5, sorts=('asc',), data={'a': r'\\d', 1: '''x'''}), run(level=Low)]",
  "<<function>>run(action={'kind': 'drop', 'all': True})<<function>>run(next=[1, [2]])",
];

const PROTOTYPES = [Object, Array, Function, String].map(({ prototype }) => prototype);
const snapshot = () => PROTOTYPES.map((prototype) => Object.getOwnPropertyDescriptors(prototype));

function assertOrdinary(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  assert.ok(
    [Object, Array, Set, Map, Date, URL, Uint8Array].some((type) => Object.getPrototypeOf(value) === type.prototype),
  );
  Object.values(value).forEach(assertOrdinary);
}

function parsedOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Sends mutated inputs down every path, and counts how they ended. Throws at the first that breaks a promise. */
export async function fuzz(seed: number, runs: number): Promise<Record<string, number>> {
  const random = seeded(seed);
  const run = createTool(assertOrdinary, compiled);
  const tools = toolset(run);
  const gorilla = forGorilla(tools);
  const { validate } = run.input["~standard"];
  const before = snapshot();
  const endings: Record<string, number> = {};

  for (let count = 0; count < runs; count++) {
    const original = CORPUS[random(CORPUS.length)] as string;
    const text = mutate(original, CORPUS, random);
    const args = random(4) === 0 ? parsedOrText(text) : text;
    const unknownKeys = random(4) === 0 ? "drop" : "refuse";
    let ending = "accepted";
    try {
      if (original.includes("run(")) await gorilla.invoke(text, { unknownKeys });
      else {
        await tools.invoke("run", args, { unknownKeys });
        const wire = validate(args);
        if (wire.issues) assert.equal(unknownKeys, "drop");
        else assert.deepEqual(validate(wire.value), wire);
      }
    } catch (error) {
      const isExplained = error instanceof ToolError && (error.code !== "invalid_arguments" || error.issues.length > 0);
      if (!isExplained)
        throw new Error(`Seed ${seed} failed on input ${count}: ${JSON.stringify(text)}`, { cause: error });
      ending = error.code;
    }
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
  assert.deepEqual(snapshot(), before);
  return endings;
}
