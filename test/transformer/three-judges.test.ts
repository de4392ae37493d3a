// For generated types and values, the decoder, Ajv on the schema, and the compiler must give the same verdict.
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { toolset } from "toolsig";
import { expect, test } from "vitest";
import { runCompiled, VIRTUAL_FILE } from "./compile.js";
import { analyseOnClassic, analyseOnNative, classicProgram } from "./engines.js";
import { mutationsOf, PRELUDE, types } from "./generated-types.js";

const SEED = Number(process.env.SEED ?? 20270102);
const cases = fc.sample(types, { seed: SEED, numRuns: 250 }).map(({ text, values }, index) => {
  const valid = fc.sample(values, { seed: SEED + index, numRuns: 4 });
  return {
    text,
    values: [...valid, ...valid.flatMap((value) => fc.sample(mutationsOf(value), { seed: SEED + index, numRuns: 5 }))],
  };
});

const header = `import { tool } from "toolsig";\n${PRELUDE}\n${cases.map(({ text }, index) => `type T${index} = ${text};`).join("\n")}\n`;
const source =
  header + cases.map((_, index) => `export const t${index} = tool((value: T${index}, _?: 0) => value);`).join("\n");

/** Says outright what the schemas leave implied: an object with named properties takes no others. */
function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (key, node) =>
    key !== "properties" && node?.properties ? { additionalProperties: false, ...node } : node,
  );
}

/** The lines on which the compiler refuses to assign a value to its type. */
function refusedByCompiler(): Set<string> {
  const keys = cases.flatMap(({ values }, index) => values.map((_, position) => `${index}:${position}`));
  const lines = cases.flatMap(({ values }, index) =>
    values.map((value, position) => `export const v${index}_${position}: T${index} = ${JSON.stringify(value)};`),
  );
  const program = classicProgram({ [VIRTUAL_FILE]: header + lines.join("\n") });
  const file = program.getSourceFile(VIRTUAL_FILE);
  const firstLine = header.split("\n").length - 1;
  return new Set(
    program
      .getSemanticDiagnostics(file)
      .map(({ start }) => keys[file.getLineAndCharacterOfPosition(start).line - firstLine]),
  );
}

const [analysis] = analyseOnClassic({ [VIRTUAL_FILE]: source });

test("both engines write the same bytes for generated types", () => {
  const [native] = analyseOnNative({ [VIRTUAL_FILE]: source });
  expect(analysis.diagnostics).toEqual([]);
  for (const [index, { text }] of cases.entries()) {
    expect(JSON.stringify(native.calls[index].data, null, 1), text).toBe(
      JSON.stringify(analysis.calls[index].data, null, 1),
    );
  }
});

test("the three judges agree, apart from repairs", async () => {
  const tools = toolset(runCompiled(source, analysis));
  const refused = refusedByCompiler();
  const ajv = new Ajv2020({ strict: false });
  const validators = new Map(tools.schemas.map(({ name, parameters }) => [name, ajv.compile(closed(parameters))]));
  const disagreements = [];
  const counts = { accepted: 0, refused: 0, repaired: 0 };

  for (const [index, { text, values }] of cases.entries()) {
    const validate = validators.get(`t${index}`);
    for (const [position, value] of values.entries()) {
      let repairs = [];
      const onCall = (call) => {
        repairs = call.repairs;
      };
      const outcome = await tools.invoke(`t${index}`, JSON.stringify({ value }), { onCall }).then(
        (received) => ({ received }),
        () => undefined,
      );
      const isRepaired = outcome !== undefined && repairs.length > 0;
      const verdicts = {
        decoder: outcome !== undefined && !isRepaired,
        ajv: validate({ value }),
        compiler: !refused.has(`${index}:${position}`),
      };
      if (new Set(Object.values(verdicts)).size > 1)
        disagreements.push({ text, value: JSON.stringify(value), ...verdicts });
      if (verdicts.decoder) expect(outcome.received, text).toEqual(value);
      if (isRepaired)
        expect(validate({ value: outcome.received }), `${text} repaired from ${JSON.stringify(value)}`).toBe(true);
      counts[isRepaired ? "repaired" : verdicts.decoder ? "accepted" : "refused"]++;
    }
  }

  expect(disagreements).toEqual([]);
  expect(Math.min(counts.accepted, counts.refused)).toBeGreaterThan(1000);
  expect(counts.repaired).toBeGreaterThan(20);
});
