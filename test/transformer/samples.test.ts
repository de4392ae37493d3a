// Each folder of samples/ is a test: an input file and what it compiles to. `vitest run -u` refreshes the expectations.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { once } from "../../transformer/memoise.js";
import { analyseOnClassic, analyseOnInstalled, analyseOnNative } from "./engines.js";

const SAMPLES = join(import.meta.dirname, "samples");
const samples = readdirSync(SAMPLES).map((name) => {
  const input = join(SAMPLES, name, readdirSync(join(SAMPLES, name)).find((file) => file.startsWith("input.")) ?? "");
  return { name, input, expected: join(SAMPLES, name, "expected.json") };
});
const files = Object.fromEntries(samples.map(({ input }) => [input, readFileSync(input, "utf8")]));

function summarise({ calls, diagnostics }: FileAnalysis, texts: Record<string, string>): string {
  const located = diagnostics.map(({ code, severity, fileName, line, start, end, message }) => ({
    code,
    severity,
    at: `${basename(fileName)}:${line}`,
    source: (texts[fileName] ?? readFileSync(fileName, "utf8")).slice(start, end).replace(/\r\n?/g, "\n"),
    message,
  }));
  return `${JSON.stringify({ calls: calls.map(({ data }) => data), diagnostics: located }, null, 2)}\n`;
}

const reference = once(() => analyseOnClassic(files));

test.for(samples.map((sample, index) => ({ ...sample, index })))("$name", async ({ expected, index }) => {
  await expect(summarise(reference()[index], files)).toMatchFileSnapshot(expected);
});

const withLineEnds = (end: string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", end)]));

describe.for([
  { variant: "on the native engine", texts: files, run: analyseOnNative, options: {} },
  { variant: "without strictNullChecks", texts: files, run: analyseOnInstalled, options: { strictNullChecks: false } },
  {
    variant: "with exactOptionalPropertyTypes",
    texts: files,
    run: analyseOnClassic,
    options: { exactOptionalPropertyTypes: true },
  },
  { variant: "with CR", texts: withLineEnds("\r"), run: analyseOnClassic, options: {} },
  { variant: "with CRLF on the native engine", texts: withLineEnds("\r\n"), run: analyseOnNative, options: {} },
])("the same bytes $variant", ({ texts, run, options }) => {
  const analyses = once(() => run(texts, options));

  test.for(samples.map(({ name }, index) => ({ name, index })))("$name", ({ index }) => {
    expect(summarise(analyses()[index], texts)).toBe(summarise(reference()[index], files));
  });
});

test("every schema is valid draft 2020-12", () => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const schemas = reference()
    .flatMap(({ calls }) => calls)
    .flatMap(({ data }) => ("methods" in data ? Object.values(data.methods) : data))
    .flatMap((data) => ("name" in data.schema ? [data.schema.parameters, data.returns ?? {}] : [data.schema]));
  expect(schemas.length).toBeGreaterThan(100);
  for (const schema of schemas) expect(() => ajv.compile(schema)).not.toThrow();
});
