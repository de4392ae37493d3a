// The pipeline: find the calls, read their types into shapes, and emit each shape as data.
import type * as ts from "typescript";
import { type CompiledTool, FORMAT_VERSION } from "../runtime/compiled/format.js";
import { type CompiledCall, type Diagnostic, type FileAnalysis, isError } from "./analysis.js";
import { mentionsOf } from "./comments/mentions.js";
import { createDependencyLister, recording } from "./dependencies.js";
import { problems } from "./diagnostics/catalogue.js";
import { formatDiagnostic } from "./diagnostics/format.js";
import { type ReportFor, toDiagnostic } from "./diagnostics/report.js";
import { compileSchema, compileTool } from "./emit/compile.js";
import { createDataWriter } from "./emit/file-data.js";
import { toCompiledCall } from "./emit/literal.js";
import { createFileTables, type FileTables } from "./emit/results/file-tables.js";
import type { Engine } from "./engines/engine.js";
import { confirmUses, findCandidates, firstUseOf, type Use } from "./find/calls.js";
import { checkToolset } from "./find/toolsets.js";
import { findUnusedDestructive } from "./find/unused-tags.js";
import { inGroups } from "./groups.js";
import { prefetchCallees } from "./read/functions/body/callees.js";
import { withCodecs } from "./read/functions/codecs.js";
import { checkHandler } from "./read/functions/handler.js";
import { readMethodTools } from "./read/functions/methods.js";
import { type Readers, readTool } from "./read/functions/tool.js";
import { createReach } from "./read/functions/trail/reach.js";
import { TooManyWays } from "./read/functions/trail/trail.js";
import { reportMistakes } from "./read/mistakes.js";
import { createResultReader } from "./read/results/reader.js";
import { createReader } from "./read/types/read-type.js";
import { createResolver } from "./read/types/resolver.js";
import { isTooDeep } from "./read/types/sharing.js";
import type { ToolShape } from "./shape.js";

/** Larger batches save no time, and take more memory. */
const FILES_PER_BATCH = 50;

const ADVICE = [problems.undescribed().code, problems.unseenGuard("", "").code];

interface Options {
  /** A host that has its own way of noticing changes can turn this off. */
  listsDependencies?: boolean;
  /** With this off, a tool's data holds none of the other tools' types. */
  sharesTables?: boolean;
  /** Is shown each tool as it was read, which tells more than its data does. */
  onTool?: ((call: ts.Node, tool: ToolShape) => void) | undefined;
}

/** Reads the types of one use. Gives the way to render them, or nothing if the call is to carry no data. */
function readUse(
  readers: Readers,
  use: Use,
  reportFor: ReportFor,
  tables: FileTables,
  onTool: Options["onTool"],
): (() => CompiledCall["data"]) | undefined {
  const { engine } = readers;
  function compile(tool: ToolShape): CompiledTool {
    onTool?.(use.node, tool);
    return compileTool(tool, (use.node as ts.CallExpression).expression, reportFor(tool.name), tables);
  }
  switch (use.kind) {
    case "value":
      return void reportFor("")(problems.usedAsValue(use.entry), use.node);
    case "unresolved":
      return void reportFor("")(problems.unresolved('the package "toolsig"'), use.node);
    case "toolset":
      return void checkToolset(engine, use.node, reportFor("toolset"));
    case "fromSchema":
      return void checkHandler(readers, use.node, reportFor("fromSchema"));
    case "tool": {
      const tool = readTool(readers, use.node, reportFor);
      return tool && (() => compile(tool));
    }
    case "toolsOf": {
      const methods = readMethodTools(readers, use.node, reportFor);
      const tools = methods.filter(({ isTool }) => isTool).map(({ key }) => key);
      return () => ({
        v: FORMAT_VERSION,
        methods: Object.fromEntries(methods.map(({ key, shape }) => [key, compile(shape)])),
        ...(tools.length > 0 && { tools }),
      });
    }
    case "schema": {
      const node = use.node.typeArguments?.[0];
      if (!node) return void reportFor("")(problems.missingTypeArgument(), use.node);
      const { input } = withCodecs(readers, [use.node.arguments[0]], reportFor("schema"));
      const shape = input.read(engine.typeAt(node), { node });
      reportMistakes(shape, false, reportFor("schema"));
      return () => compileSchema(shape, input.codecs.length, node, reportFor("schema"));
    }
  }
}

/** Runs one stage for a use. A type that overflows the stack is that use's error. */
function attempt<Result>({ node }: Use, reportFor: ReportFor, stage: () => Result): Result | undefined {
  try {
    return stage();
  } catch (error) {
    if (error instanceof TooManyWays) return void reportFor("")(problems.tooManyWays(), node);
    if (!isTooDeep(error)) throw error;
    return void reportFor("")(problems.endless(), node);
  }
}

function compileFile(
  readers: Readers,
  file: ts.SourceFile,
  uses: Use[],
  tables: FileTables,
  onTool: Options["onTool"],
): Omit<FileAnalysis, "fileName" | "dependencies"> {
  // Every call is read before any is rendered, which keeps each stage's code in the processor's cache.
  const read = uses.map((use) => {
    const found: Diagnostic[] = [];
    const reportFor: ReportFor = (subject) => (problem, place, path) =>
      found.push(toDiagnostic(problem, place, path ? `${subject}(${path})` : subject));
    return {
      use,
      found,
      reportFor,
      render: attempt(use, reportFor, () => readUse(readers, use, reportFor, tables, onTool)),
    };
  });
  const rendered = read.flatMap(({ use, found, reportFor, render }) => {
    const data = render && attempt(use, reportFor, render);
    return data && !found.some(isError) ? { use, data } : [];
  });
  const write = createDataWriter(
    rendered.map(({ data }) => data),
    tables.finish(),
    file.text,
  );
  const calls = rendered.map(({ use, data }) =>
    toCompiledCall(use.node as ts.CallExpression, write(data), use.kind === "tool"),
  );
  const unused = findUnusedDestructive(readers.engine, file, uses, readers.usedTags);
  const all = [...read.flatMap(({ found }) => found), ...unused];
  // One function can be wrapped twice, but its problems are reported once.
  const distinct = [...new Map(all.map((each) => [formatDiagnostic(each), each])).values()];
  const isAdvice = ({ code }: Diagnostic): boolean => ADVICE.includes(code);
  return { calls, diagnostics: distinct.filter((each) => !isAdvice(each)), advice: distinct.filter(isAdvice) };
}

function typedNodesOf({ kind, node }: Use): ts.Node[] {
  if (kind === "schema") return node.typeArguments?.slice(0, 1) ?? [];
  return kind === "tool" ? node.arguments.slice(0, 1) : [];
}

/** Also has the engine fetch what reading them will need. */
function findUses(engine: Engine, fileNames: string[]): { file: ts.SourceFile; uses: Use[] }[] {
  const files = fileNames.flatMap((fileName) => engine.sourceFile(fileName) ?? []);
  const candidates = files.map((file) => findCandidates(engine, file));
  engine.prefetch?.types(candidates.flat().map(({ node }) => firstUseOf(engine, node)));
  const uses = candidates.map((ofFile) => confirmUses(engine, ofFile));
  const typed = uses.flat().flatMap(typedNodesOf);
  engine.prefetch?.signatures(typed);
  prefetchCallees(engine, typed);
  return files.map((file, index) => ({ file, uses: uses[index] ?? [] }));
}

/** Compiles the `tool()` and `schema<T>()` calls in some files. Files that the program does not hold are left out. */
export function analyse(
  engine: Engine,
  fileNames: readonly string[],
  { listsDependencies = true, sharesTables = true, onTool }: Options = {},
): FileAnalysis[] {
  const listDependencies = createDependencyLister(engine);
  return inGroups(fileNames, FILES_PER_BATCH).flatMap((group) =>
    findUses(engine, group).map(({ file, uses }) => {
      const consulted = new Set([file]);
      const asked = listsDependencies ? recording(engine, consulted) : engine;
      const reach = createReach(asked, file, listDependencies, mentionsOf(engine));
      const resolve = createResolver(asked);
      const [input, output] = [createReader(asked, resolve), createResultReader(asked, resolve)];
      const compiled = compileFile(
        { engine: asked, input, output, reach, usedTags: [] },
        file,
        uses,
        createFileTables(sharesTables),
        onTool,
      );
      const inputs = listsDependencies && uses.length > 0 ? listDependencies(consulted) : [];
      const dependencies = [...inputs].filter((name) => name !== file.fileName);
      return { fileName: file.fileName, ...compiled, dependencies };
    }),
  );
}
