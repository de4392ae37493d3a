// The pipeline: find the calls, read their types into shapes, and emit each shape as data.
import type * as ts from "typescript";
import { type CompiledTool, FORMAT_VERSION } from "../runtime/compiled/format.js";
import { type CompiledCall, type Diagnostic, type FileAnalysis, isError } from "./analysis.js";
import { createDependencyLister, recording } from "./dependencies.js";
import { problems } from "./diagnostics/catalogue.js";
import { formatDiagnostic } from "./diagnostics/format.js";
import { type Report, toDiagnostic } from "./diagnostics/report.js";
import { compileSchema, compileTool } from "./emit/compile.js";
import { toCompiledCall } from "./emit/literal.js";
import type { Engine } from "./engines/engine.js";
import { confirmUses, findCandidates, firstUseOf, type Use } from "./find/calls.js";
import { checkToolset } from "./find/toolsets.js";
import { findUnusedDestructive } from "./find/unused-tags.js";
import { inGroups } from "./groups.js";
import { readMethodTools } from "./read/functions/methods.js";
import { createSearch, type Search } from "./read/functions/search.js";
import { type Readers, readTool } from "./read/functions/tool.js";
import { reportMistakes } from "./read/mistakes.js";
import { createResultReader } from "./read/results/reader.js";
import { createReader } from "./read/types/read-type.js";
import { createResolver } from "./read/types/resolver.js";
import { isTooDeep } from "./read/types/sharing.js";

/** Larger batches save no time, and take more memory. */
const FILES_PER_BATCH = 50;

type ReportFor = (subject: string) => Report;

/** A call whose types have been read, and the way to render them. */
interface ReadCall {
  call: ts.CallExpression;
  render(): CompiledCall["data"];
}

function readUse(use: Use, readers: Readers, reportFor: ReportFor): ReadCall | undefined {
  switch (use.kind) {
    case "value":
      return void reportFor("")(problems.usedAsValue(use.entry), use.node);
    case "unresolved":
      return void reportFor("")(problems.unresolved('the package "toolsig"'), use.node);
    case "tool": {
      const { call } = use;
      const tool = readTool(readers, call, reportFor);
      return tool && { call, render: () => compileTool(tool, call.expression, reportFor(tool.name)) };
    }
    case "toolsOf": {
      const { call } = use;
      const methods = readMethodTools(readers, call, reportFor);
      const tools = methods.filter(({ isTool }) => isTool).map(({ key }) => key);
      const compile = (): [string, CompiledTool][] =>
        methods.map(({ key, shape }) => [key, compileTool(shape, call.expression, reportFor(shape.name))]);
      return {
        call,
        render: () => ({
          v: FORMAT_VERSION,
          methods: Object.fromEntries(compile()),
          ...(tools.length > 0 && { tools }),
        }),
      };
    }
    case "toolset":
      return void checkToolset(readers.input.engine, use.call, reportFor("toolset"));
    case "schema": {
      const node = use.call.typeArguments?.[0];
      if (!node) return void reportFor("")(problems.missingTypeArgument(), use.call);
      const shape = readers.input.read(readers.input.engine.typeAt(node), { node });
      reportMistakes(shape, false, reportFor("schema"));
      return { call: use.call, render: () => compileSchema(shape, node, reportFor("schema")) };
    }
  }
}

function compileFile(
  engine: Engine,
  file: ts.SourceFile,
  uses: Use[],
  search: Search,
): Pick<FileAnalysis, "calls" | "diagnostics"> {
  const resolve = createResolver(engine);
  const readers: Readers = {
    input: createReader(engine, resolve),
    output: createResultReader(engine, resolve),
    search,
    usedTags: [],
  };
  // Each stage runs for all of the calls before the next starts, which keeps its code in the processor's cache.
  const found = uses.map((): Diagnostic[] => []);
  function attempt<Result>(index: number, stage: () => Result): Result | undefined {
    try {
      return stage();
    } catch (error) {
      const use = uses[index] as Use;
      if (!isTooDeep(error)) throw error;
      return void found[index]?.push(toDiagnostic(problems.endless(), "call" in use ? use.call : use.node, ""));
    }
  }
  const read = uses.map((use, index) =>
    attempt(index, () =>
      readUse(use, readers, (subject) => (problem, place, path) => {
        found[index]?.push(toDiagnostic(problem, place, path ? `${subject}(${path})` : subject));
      }),
    ),
  );
  const calls = read.flatMap((readCall, index) => {
    const compiled = readCall && attempt(index, () => toCompiledCall(readCall.call, readCall.render()));
    return compiled && !found[index]?.some(isError) ? compiled : [];
  });
  const toolCalls = uses.flatMap((use) => ("call" in use && use.kind !== "schema" ? use.call : []));
  const unused = findUnusedDestructive(engine, file, toolCalls, readers.usedTags).map((tag) =>
    toDiagnostic(problems.unusedDestructive(), tag, ""),
  );
  // One function can be wrapped twice, but its problems are reported once.
  const diagnostics = new Map([...found.flat(), ...unused].map((each) => [formatDiagnostic(each), each]));
  return { calls, diagnostics: [...diagnostics.values()] };
}

function typedNodesOf(use: Use): ts.Node[] {
  if (use.kind === "schema") return use.call.typeArguments?.slice(0, 1) ?? [];
  return use.kind === "tool" ? use.call.arguments.slice(0, 1) : [];
}

/** Also has the engine fetch what reading them will need. */
function findUses(engine: Engine, fileNames: string[]): { file: ts.SourceFile; uses: Use[] }[] {
  const files = fileNames.flatMap((fileName) => engine.sourceFile(fileName) ?? []);
  const candidates = files.map((file) => findCandidates(engine, file));
  engine.prefetch?.types(candidates.flat().map(({ node }) => firstUseOf(engine, node)));
  const uses = candidates.map((ofFile) => confirmUses(engine, ofFile));
  engine.prefetch?.signatures(uses.flat().flatMap(typedNodesOf));
  return files.map((file, index) => ({ file, uses: uses[index] ?? [] }));
}

/**
 * Compiles the `tool()` and `schema<T>()` calls in some files. Files that the program does not hold are left out.
 * A host that has its own way of noticing changes can turn `listsDependencies` off.
 */
export function analyse(
  engine: Engine,
  fileNames: readonly string[],
  { listsDependencies = true } = {},
): FileAnalysis[] {
  const listDependencies = createDependencyLister(engine);
  return inGroups(fileNames, FILES_PER_BATCH).flatMap((group) =>
    findUses(engine, group).map(({ file, uses }) => {
      const consulted = new Set([file]);
      const asked = listsDependencies ? recording(engine, consulted) : engine;
      const search = createSearch(asked, file, listDependencies);
      const compiled = compileFile(asked, file, uses, search);
      const inputs = listsDependencies && uses.length > 0 ? listDependencies(consulted) : [];
      const dependencies = [...new Set([...inputs, ...search.projectFiles])].filter((name) => name !== file.fileName);
      const needsWholeProject = search.projectFiles.size > 0;
      return { fileName: file.fileName, ...compiled, dependencies, ...(needsWholeProject && { needsWholeProject }) };
    }),
  );
}
