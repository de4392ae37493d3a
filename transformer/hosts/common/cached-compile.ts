import { sharedWorkspace } from "../../workspace/workspace.js";
import { cached } from "./cache.js";
import { type Compilation, compile, report } from "./compile.js";

function compileThroughCache(fileName: string, text: string): Compilation | undefined {
  if (!sharedWorkspace.mayHoldCalls(fileName, text)) return undefined;
  const inputs = [text, sharedWorkspace.configOf(fileName)?.path];
  return cached({ fileName, kind: "calls", inputs }, () => {
    const value = compile(fileName, text);
    const { dependencies = [], missing, errors = [] } = value ?? {};
    // Anything at all might cure a failure.
    return { value, dependencies, missing, isTransient: errors.length > 0 };
  }).value;
}

/** For hosts that start afresh on each run: a file in the disk cache loads no engine. Prints warnings, throws errors. */
export function compileOrThrow(fileName: string, text: string): Compilation | undefined {
  const compilation = compileThroughCache(fileName, text);
  if (compilation) report(compilation, console.warn);
  return compilation;
}
