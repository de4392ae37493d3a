// Finds every tool and schema that some files make, wherever the call stands and whether or not it is exported.
import type * as ts from "typescript";
import type { CompiledSchema } from "../../runtime/compiled/format.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import type { Diagnostic } from "../analysis.js";
import { receiverOf } from "../comments/functions.js";
import type { Engine } from "../engines/engine.js";
import { findCandidates } from "../find/calls.js";
import { findAll, nameOf, nameText, referencedName } from "../syntax.js";
import { createSourceWriter } from "./source-text.js";
import { type Computed, ToolCallReader, type WrittenTool } from "./tool-calls.js";

/** `sources` has the text of each computed value. */
export type Made = { fileName: string; sources: Record<string, string[]> } & (
  | { kind: "tool"; tool: WrittenTool; internals: string[] }
  | { kind: "schema"; name: string; schema: JsonSchema }
  | { kind: "hidden"; name: string }
);

/** The functions that need no build step. Other packages use these names too, but not these types in their signatures. */
const TELLTALE_TYPES = new Map<string | undefined, string>([
  ["fromSchema", "WrittenSchema"],
  ["withArguments", "WithSupplied"],
]);

/** The calls of imported functions, and of any that is named as one of those, as one from `require` is. */
function callsIn(engine: Engine, file: ts.SourceFile): ts.CallExpression[] {
  const isNamed = (node: ts.Node): boolean =>
    engine.is(node, "CallExpression") && TELLTALE_TYPES.has(nameOf(node.expression) ?? nameText(node.expression));
  const named = /fromSchema|withArguments/.test(file.text) ? (findAll(file, isNamed) as ts.CallExpression[]) : [];
  return [...new Set([...findCandidates(engine, file).flatMap(({ call }) => call ?? []), ...named])];
}

/** `compiledFiles` are those of the files that may hold calls which the transformer compiles. */
export function readEveryCall(
  engine: Engine,
  files: ts.SourceFile[],
  compiledFiles: string[],
): { made: Made[]; diagnostics: Diagnostic[] } {
  const reader = new ToolCallReader(engine);
  const write = createSourceWriter(engine);
  const sourcesOf = (computed: Computed): Made["sources"] =>
    Object.fromEntries([...computed].map(([path, nodes]) => [path, write(nodes)]));
  const isCompiled = new Set(compiledFiles);

  const isOurs = ({ expression }: ts.CallExpression, telltale: string): boolean =>
    engine
      .declarationsOf(engine.symbolOfType(engine.typeAt(expression)))
      .some((declaration) => declaration.getText().includes(telltale));

  /** One entry for each argument that `withArguments` hides. The tools' own sources are in their entries. */
  function readHidden(call: ts.CallExpression): Made[] {
    const [tools = call, values = call] = call.arguments;
    const { members, unknown } = reader.values.knownMembers(values);
    const unnamed = unknown.map((node): [string, ts.Node] => [`<${write([node])[0]}>`, node]);
    return [...members, ...unnamed].map(([name, value]) => ({
      kind: "hidden",
      fileName: call.getSourceFile().fileName,
      name,
      sources: { tools: write([tools]).slice(0, 1), value: write([value]) },
    }));
  }

  function read(call: ts.CallExpression): Made[] {
    const { fileName } = call.getSourceFile();
    const made = (tool: WrittenTool): Made => ({
      kind: "tool",
      fileName,
      tool,
      sources: sourcesOf(tool.computed),
      internals: reader.internalsOf(call, tool.compiled?.schema.name),
    });
    const callee = reader.calleeOf(call);
    const telltale = TELLTALE_TYPES.get(callee);
    if (telltale && !isOurs(call, telltale)) return [];
    if (telltale) return callee === "fromSchema" ? [made(reader.readTool(call))] : readHidden(call);
    const data = isCompiled.has(fileName) && reader.dataOf(call);
    if (!data) return [];
    if (callee === "toolsOf") return reader.readMethods(call).map(made);
    if (callee === "tool") return [made(reader.readTool(call))];
    const [type] = call.typeArguments ?? [];
    const typeName = type && nameText(referencedName(engine, type));
    const name = receiverOf(engine, call).name ?? typeName ?? "schema";
    const sources = sourcesOf(reader.readOptions(call.arguments[0]).computed);
    return [{ kind: "schema", fileName, sources, name, schema: (data as CompiledSchema).schema }];
  }

  reader.analyse(compiledFiles);
  const calls = files.flatMap((file) => callsIn(engine, file));
  engine.prefetch?.types(calls.map(({ expression }) => expression));
  return { made: calls.flatMap(read), diagnostics: reader.diagnostics };
}
