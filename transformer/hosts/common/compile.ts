import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { entryOf } from "../../../runtime/json/maps.js";
import { appendixOf, type CompiledCall, type Diagnostic, isError } from "../../analysis.js";
import { formatDiagnostic } from "../../diagnostics/format.js";
import { withoutByteOrderMark } from "../../workspace/disk.js";
import { userError } from "../../workspace/errors.js";
import type { ProjectAnalysis } from "../../workspace/project.js";
import { sharedWorkspace } from "../../workspace/workspace.js";
import { cached } from "./cache.js";

/** A version 3 source map. */
export interface SourceMap {
  version: number;
  sources: string[];
  sourcesContent?: string[];
  names: string[];
  mappings: string;
}

/** Text that a host passes on, with a map back to what the user wrote. */
export interface Output {
  code: string;
  map: SourceMap;
}

/** What a host must do with one file. */
export interface CompiledFile extends Omit<ProjectAnalysis, "calls"> {
  /** The source with each call's data added, and no line moved. Absent where there is nothing to add. */
  output: Output | undefined;
}

/** The text with each call's data added, open to further edits. */
export function withCallData(text: string, calls: CompiledCall[]): import("magic-string").default {
  // Loaded here, so that a build with no tools, or one served from a cache, never pays for it. It stays at
  // 0.30, which has a CommonJS build: under Yarn's Plug'n'Play, an ES module that is required cannot find its imports.
  const { default: MagicString }: typeof import("magic-string") = createRequire(import.meta.url)("magic-string");
  const source = new MagicString(text);
  const start = text.length - withoutByteOrderMark(text).length;
  for (const { insertion } of calls) source.appendLeft(start + insertion.offset, insertion.text);
  return source.append(appendixOf(calls));
}

function addCallData(fileName: string, text: string, calls: CompiledCall[]): Output {
  const source = withCallData(text, calls);
  const { version, names, mappings } = source.generateMap({ hires: "boundary" });
  return { code: source.toString(), map: { version, sources: [fileName], sourcesContent: [text], names, mappings } };
}

/** The workspace gives the same list of calls for as long as it holds, which saves splicing again. */
const outputs = new WeakMap<CompiledCall[], Output>();

export function toCompiledFile(fileName: string, text: string, { calls, ...rest }: ProjectAnalysis): CompiledFile {
  const output = calls.length > 0 ? entryOf(outputs, calls, () => addCallData(fileName, text, calls)) : undefined;
  // Bundlers change the maps that they are given.
  return { ...rest, output: structuredClone(output) };
}

/** Compiles the calls in a file, or gives `undefined` when it cannot hold any. A cached file loads no compiler. */
export function compileModule(fileName: string, text: string): CompiledFile | undefined {
  if (!sharedWorkspace.mayHoldCalls(fileName, text)) return undefined;
  function compile(): CompiledFile | undefined {
    const analysis = sharedWorkspace.analyse(fileName, text);
    return analysis && toCompiledFile(fileName, text, analysis);
  }
  return cached({ fileName, kind: "calls", inputs: text }, compile, (known) => known?.unrelated ?? []);
}

/** For hosts that watch nothing. Prints warnings and throws errors. Gives `undefined` if there is nothing to add. */
export function compileOrThrow(fileName: string, text: string): Output | undefined {
  const compiled = compileModule(fileName, text);
  reportDiagnostics(compiled?.diagnostics ?? []);
  return compiled?.output;
}

/** Passes on the warnings, and throws if there are errors. */
export function reportDiagnostics(diagnostics: Diagnostic[], warn: (message: string) => void = console.warn): void {
  for (const each of diagnostics) if (!isError(each)) warn(formatDiagnostic(each));
  const errors = diagnostics.filter(isError).map(formatDiagnostic);
  if (errors.length > 0) throw userError("CompileError", errors.join("\n"));
}

/** For hosts that take a map only as a comment. It names the source by URL, which keeps a `#` in a path intact. */
export function withInlineMap(fileName: string, { code, map }: Output): string {
  const inline = { ...map, sources: [pathToFileURL(fileName).href] };
  const encoded = Buffer.from(JSON.stringify(inline)).toString("base64");
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}`;
}
