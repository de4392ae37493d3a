// Runs a table of small modules on both engines. Each names the diagnostics that it should give, or what it compiles to.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { once } from "../../transformer/memoise.js";
import { analyseOnClassic, analyseOnNative } from "./engines.js";

const IMPORT = 'import { type Context, type Int, schema, type Tool, tool, toolset, toolsOf } from "toolsig";\n';

/** A list stands for the codes of the diagnostics. An object is matched against the last tool, with `properties` exact. */
export type Case = [source: string, expected: number[] | Record<string, unknown>];

export function testCases(prelude: string, cases: Record<string, Case>, others: Record<string, string> = {}) {
  const entries = Object.entries(cases);
  const files = Object.fromEntries(
    [
      ...entries.map(([, [source]], index) => [`case-${index}.ts`, `${IMPORT}${prelude}\n${source}`]),
      ...Object.entries(others),
    ].map(([name, text]) => [join(import.meta.dirname, name), text]),
  );
  describe.for([
    { engine: "classic", run: analyseOnClassic },
    { engine: "native", run: analyseOnNative },
  ])("on the $engine engine", ({ run }) => {
    const analyses = once(() => run(files));
    test.for(entries.map(([name, [, expected]], index) => ({ name, expected, index })))(
      "$name",
      ({ expected, index }) => {
        const { calls, diagnostics } = analyses()[index];
        if (Array.isArray(expected)) return expect(diagnostics.map(({ code }) => code)).toEqual(expected);
        expect(diagnostics.map(({ message }) => message)).toEqual([]);
        const { data } = calls.at(-1);
        const found = { ...data, ...data.schema, ...data.schema.parameters };
        expect(Object.fromEntries(Object.keys(expected).map((key) => [key, found[key]]))).toEqual(expected);
      },
    );
  });
}
