// For generated return types, Ajv judges what is sent: nothing undeclared gets through, and nothing declared is lost.
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reported, told, toldText } from "../runtime/results/told.js";
import { compileAndRun, runCompiled, VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic, analyseOnNative } from "./engines.js";
import { PRELUDE, types } from "./generated-types.js";

const SEED = Number(process.env.SEED ?? 20270102);
const HEADER = 'import { tool } from "toolsig";\nexport const box: { value?: any } = {};\n';

const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (key, node) =>
    key !== "properties" && node?.properties ? { additionalProperties: false, ...node } : node,
  );

/** Every object with some keys in a value. */
const objectsIn = (value) =>
  typeof value === "object" && value
    ? [
        ...(Array.isArray(value) || Object.keys(value).length === 0 ? [] : [value]),
        ...Object.values(value).flatMap(objectsIn),
      ]
    : [];

/** A copy with a key added to each object where the schema forbids it. */
function polluted(value, isValid) {
  const copy = JSON.parse(JSON.stringify(value));
  const closedObjects = objectsIn(copy).filter((object) => {
    object.undeclared = Object.values(object)[0];
    const isRefused = !isValid(copy);
    delete object.undeclared;
    return isRefused;
  });
  for (const object of closedObjects) object.undeclared = { password: "secret" };
  return { copy, added: closedObjects.length };
}

// A union of classes makes the result use its table of types rather than `.returns`.
describe.for([
  { plan: "its schema", extra: "" },
  { plan: "its table", extra: "pet?: Cat | Dog" },
])("a result that is cut by $plan", ({ extra }) => {
  const cases = fc.sample(types, { seed: SEED, numRuns: 150 });
  const source = `${HEADER}${PRELUDE}\nclass Cat { purrs = true }\nclass Dog { barks = true }\n${cases
    .map(({ text }, index) => `export const t${index} = tool((): { value: ${text}; ${extra} } => box.value);`)
    .join("\n")}`;
  const [analysis] = analyseOnClassic({ [VIRTUAL_FILE]: source });

  test("compiles to the same bytes on both engines", () => {
    expect(analysis.diagnostics).toEqual([]);
    expect(analysis.calls.every(({ data }) => "resultTypes" in data === Boolean(extra))).toBe(true);
    expect(JSON.stringify(analyseOnNative({ [VIRTUAL_FILE]: source })[0].calls)).toBe(JSON.stringify(analysis.calls));
  });

  test("is exactly what .returns describes", async () => {
    const exports = runCompiled(source, analysis);
    const ajv = new Ajv2020({ strict: false });
    let dropped = 0;
    for (const [index, { text, values }] of cases.entries()) {
      const isValid = ajv.compile(closed(exports[`t${index}`].returns));
      for (const value of fc.sample(values, { seed: SEED + index, numRuns: 8 })) {
        const { copy, added } = polluted({ value }, isValid);
        exports.box.value = copy;
        const sent = await told(exports[`t${index}`]);
        expect(sent, text).toEqual({ value });
        expect(isValid(sent), text).toBe(true);
        dropped += added;
      }
    }
    expect(dropped).toBeGreaterThan(1800);
  });
});

describe("a large return type", () => {
  const compile = (declarations: string[], result: string) =>
    compileAndRun(`${HEADER}${declarations.join("\n")}\nexport const get = tool((): ${result} => box.value);`).exports;
  const range = (length: number) => Array.from({ length }, (_, index) => index);
  const fields = (count: number, prefix = "field") =>
    range(count)
      .map((n) => `/** About ${prefix} ${n} */ ${prefix}${n}?: string;`)
      .join(" ");

  test("writes a repeated type once", () => {
    const { get } = compile([`interface Address { ${fields(20)} }`], `{ ${range(50).map((n) => `a${n}: Address`)} }`);
    expect(JSON.stringify(get.returns).match(/About field 7/g)).toHaveLength(1);
  });

  test("is advertised in at most 8,000 characters, and still cut in full", async () => {
    const parts = range(60).map((n) => `interface Part${n} { id: number; ${fields(20, `part${n}_`)} }`);
    const { get, box } = compile(parts, `{ ${range(60).map((n) => `p${n}: Part${n}`)} }`);
    const value = (more: object) => Object.fromEntries(range(60).map((n) => [`p${n}`, { id: n, ...more }]));
    box.value = value({ hash: "secret" });
    expect(await told(get)).toEqual(value({}));
    expect(JSON.stringify(get.returns).length).toBeLessThanOrEqual(8000);
    expect(new Ajv2020({ strict: false }).validate(closed(get.returns), value({}))).toBe(true);
  });

  test("sends no object beyond its 3,000 nearest properties, and says so", async () => {
    const levels = range(400).map((n) => `interface Level${n} { ${fields(9)} next?: Level${(n + 1) % 400} }`);
    const { get, box } = compile(levels, "Level0");
    box.value = range(350).reduce((next) => ({ hash: "secret", next }), {});
    expect(await toldText(get)).toBe(`${'{"next":'.repeat(300)}"[Not shown]"${"}".repeat(300)}`);
    expect(await reported(get)).toEqual([expect.stringContaining("was not sent")]);
  });

  test("lets no object through where the type never ends", async () => {
    const { get, box } = compile(["type Endless<T> = T | Endless<T[]>[];"], "{ id: number; more: Endless<1> }");
    box.value = { id: 1, more: [{ hash: "secret" }], hash: "secret" };
    expect(await told(get)).toEqual({ id: 1, more: "[Not shown]" });
  });
});
