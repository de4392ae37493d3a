// Values that are wider, narrower or drifted from generated return types. Ajv judges them by the generator's own schemas.
// TYPES=2000 and another SEED make a longer run.
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { toldText } from "../runtime/results/told.js";
import { runCompiled, VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic } from "./engines.js";
import { type Damage, generateResults, PACKAGE } from "./generated-results.js";

const { declarations, cases } = generateResults(Number(process.env.SEED ?? 20270104), Number(process.env.TYPES ?? 40));
const source = `import { tool } from "toolsig";
import type { Err, Ok } from "./node_modules/pkg/index.js";
export const box: { value?: any } = {};
${declarations.join("\n")}
${cases.map(({ text }, index) => `export const t${index} = () => tool((): ${text} => box.value, { name: "get" });`).join("\n")}`;
const [analysis] = analyseOnClassic({
  [VIRTUAL_FILE]: source,
  [join(import.meta.dirname, "node_modules/pkg/index.d.ts")]: PACKAGE,
});
const exports = runCompiled(source, analysis);

const ajv = new Ajv2020({ strict: false, code: { optimize: false }, validateSchema: false });
const judged = cases.map((each, index) => ({
  ...each,
  index,
  hasNoOtherKey: ajv.compile(each.keys),
  lacksNothing: ajv.compile(each.needs),
}));

/** Some problems are told once for a tool, so each value gets a new one. */
async function send(index: number, value: unknown, resultLength?: number) {
  exports.box.value = value;
  const problems: string[] = [];
  const onError = (error) => problems.push(error.message);
  const [json, note] = (await toldText(exports[`t${index}`](), { onError, limits: { resultLength } })).split("\n");
  return { json, note, problems, sent: typeof value === "string" ? json : JSON.parse(json) };
}

/** The paths of the declared values that did not arrive. */
function lostIn(declared, sent, path = "result"): string[] {
  if (typeof declared !== "object" || declared === null)
    return declared === undefined || declared === sent ? [] : [path];
  if (typeof sent !== "object" || sent === null) return [path];
  return Object.keys(declared).flatMap((key) => lostIn(declared[key], sent[key], `${path}.${key}`));
}

async function forEachValue(damage: Damage, check): Promise<void> {
  for (const each of judged) for (let run = 0; run < 10; run++) await check(each, each.make(damage));
}

test("the types compile", () => expect(analysis.diagnostics).toEqual([]));

test("a wider value arrives as just what is declared, and nothing is reported", () =>
  forEachValue("none", async ({ index, text }, { value, declared }) => {
    const { sent, problems } = await send(index, value);
    expect({ sent, problems }, text).toEqual({ sent: declared, problems: [] });
  }));

test.for(["narrower", "drifted"] as const)(
  "a %s one has no undeclared key, and each loss is reported",
  async (damage) => {
    let losses = 0;
    await forEachValue(damage, async ({ index, text, hasNoOtherKey, lacksNothing }, { value, declared }) => {
      const { sent, json, problems } = await send(index, value);
      const about = `${json} from ${JSON.stringify(declared)}, under ${text}`;
      expect(hasNoOtherKey(sent), about).toBe(true);
      if (problems.length > 0) losses++;
      else expect([lostIn(declared, sent), lacksNothing(sent)], about).toEqual([[], true]);
      if (!lacksNothing(sent)) expect(problems, about).toContainEqual(expect.stringContaining("missing"));
    });
    expect(losses / cases.length).toBeGreaterThan(1);
    expect(losses / cases.length).toBeLessThan(8);
  },
);

test("past the limit it is valid JSON with no undeclared key, and that is reported", () =>
  forEachValue("none", async ({ index, text, hasNoOtherKey }, { value, declared }) => {
    const limit = JSON.stringify(declared).length >> 1;
    if (limit < 2) return;
    const { json, sent, note, problems } = await send(index, value, limit);
    expect([json.length <= limit, hasNoOtherKey(sent), note, problems], text).toEqual([
      true,
      true,
      expect.stringMatching(/^\[Cut off/),
      [expect.stringContaining("limits.resultLength")],
    ]);
  }));
