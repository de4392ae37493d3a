import { relative } from "node:path";
import type { AnyTool } from "../../runtime/call/any-tool.js";
import { isObject } from "../../runtime/json/values.js";
import { coreOf } from "../../runtime/tools/brands.js";
import { type Made, readEveryCall } from "../../transformer/exports/every-call.js";
import { reportDiagnostics } from "../../transformer/hosts/common/compile.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { loadTools } from "../load/load-tools.js";
import { checkSyntax } from "../load/read-tools.js";
import { standInFor } from "../load/stand-in.js";
import { explained, UsageError } from "../process/errors.js";
import { type Entry, entryOfHidden, entryOfSchema, entryOfTool, isData, toContract } from "./entry.js";
import { sourcesOf } from "./sources.js";

function entryOf(made: Made): Entry {
  if (made.kind === "schema") return entryOfSchema(made.name, made.schema, made.sources);
  if (made.kind === "hidden") return entryOfHidden(made.name, made.sources);
  const { tool, sources, internals, fileName } = made;
  const [nameSource] = sources.name ?? sources["definition.name"] ?? sources.definition ?? sources.options ?? [];
  const standIn = explained(() => standInFor(tool, `<${nameSource}>`), relative(".", fileName));
  return { ...entryOfTool(standIn, sources, internals), ...(sources.input && { parameters: {} }) };
}

/** Reads every call in a file and its imports, or in the whole project, and runs nothing. */
function readEntries(file: string | undefined): Entry[] {
  const entries: Entry[] = [];
  for (const { engine, files } of sourcesOf(file)) {
    const compiled = sharedWorkspace.scanner.filesWithCalls(files.map(({ fileName }) => fileName));
    const { made, diagnostics } = readEveryCall(engine, files, compiled);
    checkSyntax(new Set([...compiled, ...made.map(({ fileName }) => fileName)]));
    reportDiagnostics(diagnostics);
    for (const each of made) entries.push(entryOf(each));
  }
  return entries;
}

/** A running value as text. A Standard Schema from a library gives only that library's name. */
function describeValue(value: unknown): string {
  const { vendor } = Object(value)["~standard"] ?? {};
  if (vendor) return `a schema from ${vendor}`;
  if (!isObject(value)) return String(value).replace(/\s+/g, " ");
  return `{ ${Object.entries(value).map(([key, member]) => `${key}: ${describeValue(member)}`)} }`;
}

/** Running gives every value but a function's. For those, the source says more: it has the constants that they name. */
function entryOfRunning(tool: AnyTool, written: Entry[]): Entry {
  const { options, data } = coreOf(tool);
  // Before any prefix was added, the tool had the name that the source gives it.
  const namesakes = written.filter(({ kind, name }) => kind === "tool" && name === data?.schema.name);
  const computed = Object.entries(options).flatMap(([key, value]) => {
    if (isData(value)) return [];
    const sources = namesakes.flatMap((entry) => entry.computed?.[key] ?? []);
    // A lone name, such as a factory's parameter, says nothing of what it holds.
    return [[key, sources.length === 0 || /^[\w$.]+$/.test(`${sources}`) ? [describeValue(value)] : sources]];
  });
  const internals = new Set(namesakes.flatMap((entry) => entry.internalProperties ?? []));
  return entryOfTool(tool, Object.fromEntries(computed), [...internals].sort());
}

/** The contract of a file and its imports, or of the project. With `run`, it is that of the tools which the file exports. */
export async function contractOf(file: string | undefined, { run }: { run?: boolean }): Promise<Entry[]> {
  if (!run) return toContract(readEntries(file));
  if (file === undefined) throw new UsageError("--run needs the file that exports the tools.");
  const written = readEntries(file);
  const running = [...(await loadTools(file))].map((tool) => entryOfRunning(tool, written));
  return toContract([...running, ...written.filter(({ kind }) => kind === "hidden")]);
}
