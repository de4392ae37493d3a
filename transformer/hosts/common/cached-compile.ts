import { sharedWorkspace } from "../../workspace/workspace.js";
import { cached } from "./cache.js";
import { type Output, report, toCompiledFile } from "./compile.js";

/**
 * For hosts that start afresh on each run: a file in the disk cache loads no compiler. Prints warnings and throws
 * errors. Gives `undefined` if there is nothing to add to the file.
 */
export function compileOrThrow(fileName: string, text: string): Output | undefined {
  if (!sharedWorkspace.mayHoldCalls(fileName, text)) return undefined;
  const compiled = cached({ fileName, kind: "calls", inputs: text }, () => {
    const analysis = sharedWorkspace.analyse(fileName, text);
    return {
      value: analysis && toCompiledFile(fileName, text, analysis),
      basis: analysis && { facts: [...analysis.facts], unrelated: analysis.unrelated },
    };
  });
  if (compiled) report(compiled, console.warn);
  return compiled?.output;
}
