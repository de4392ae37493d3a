import { createRequire } from "node:module";
import { join } from "node:path";
import * as toolsig from "toolsig";
import ts from "typescript";
import { expect } from "vitest";
import { withCallData } from "../../transformer/hosts/common/compile.js";
import { analyseOnClassic, analyseOnNative } from "../transformer/engines.js";

const FILE = join(import.meta.dirname, "virtual.ts");
const OPTIONS = { types: ["node"], experimentalDecorators: true };
const require = createRequire(FILE);

/** Compiles a module that imports this folder's packages, on both engines, which must agree. */
export function compile(source: string) {
  const [analysis] = analyseOnClassic({ [FILE]: source }, OPTIONS);
  const [native] = analyseOnNative({ [FILE]: source }, OPTIONS);
  expect(native.calls.map(({ data }) => data)).toEqual(analysis.calls.map(({ data }) => data));
  const problems = (each) => each.diagnostics.map(({ code, message }) => `${code} ${message.split(": ")[1]}`);
  expect(problems(native)).toEqual(problems(analysis));
  return {
    analysis,
    problems: problems(analysis),
    run({ allowsProblems = false } = {}) {
      if (!allowsProblems) expect(analysis.diagnostics).toEqual([]);
      const code = ts.transpile(`${withCallData(source, analysis.calls)}`, {
        ...OPTIONS,
        module: ts.ModuleKind.CommonJS,
        target: ts.ScriptTarget.ES2022,
      });
      const exports = {};
      new Function("exports", "require", code)(exports, (name) => (name === "toolsig" ? toolsig : require(name)));
      return exports;
    },
  };
}
