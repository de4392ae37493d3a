import type * as ts from "typescript";
import { type Diagnostic, isError } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isToolsetType, isToolType } from "../find/calls.js";
import { isFunction } from "../syntax.js";
import { ToolCallReader, type WrittenTool } from "./tool-calls.js";
import { RunTimeValue } from "./values.js";

/** A tool, or a value that holds tools, as the source describes it. One that is reached twice is the same object. */
export type ToolValue =
  | { kind: "tool"; tool: WrittenTool }
  | { kind: "toolset" | "array"; members: ToolValue[] }
  | { kind: "object"; members: [key: string, value: ToolValue][] };

/** An expression that affects the schemas, but whose value is known only when the code runs. */
export interface Unknown {
  fileName: string;
  line: number;
  column: number;
  text: string;
}

export interface FileExports {
  /** Complete only if there are no errors and no unknowns. */
  exports: [name: string, value: ToolValue][];
  /** The files in which the tools are made. */
  fileNames: string[];
  diagnostics: Diagnostic[];
  unknowns: Unknown[];
}

/** The computed values that change what a model is shown. */
const SHOWN = /^(?:name|description|input|parameters|strict|hints|definition|options)\b/;

function toUnknown(node: ts.Node): Unknown {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return { fileName: file.fileName, line: line + 1, column: character + 1, text: node.getText() };
}

/** Finds the tools and toolsets that a file exports, without running any of it. */
export function readExports(engine: Engine, fileName: string): FileExports {
  const { is } = engine;
  const reader = new ToolCallReader(engine);
  const { values } = reader;
  const calls = new Map<ts.CallExpression, ToolValue>();
  const unknowns = new Set<ts.Node>();

  function mayBeTools(node: ts.Node): boolean {
    if (isFunction(engine, node) || is(node, "SourceFile")) return false;
    const type = engine.typeAt(is(node, "VariableDeclaration") ? node.name : node);
    return isToolType(engine, type) || isToolsetType(engine, type);
  }

  function readCall(call: ts.CallExpression): ToolValue | undefined {
    const callee = reader.calleeOf(call);
    if (callee === "toolset") return { kind: callee, members: values.items(call.arguments).map(readMember) };
    if (callee !== "tool" && callee !== "fromSchema") return undefined;
    const tool = reader.readTool(call);
    for (const [path, nodes] of tool.computed) if (SHOWN.test(path)) for (const node of nodes) unknowns.add(node);
    if (!(tool.compiled || tool.definition || reader.diagnostics.some(isError))) unknowns.add(call);
    return { kind: "tool", tool };
  }

  /** A tool or toolset; anything else gives `undefined`. */
  function readTools(node: ts.Node): ToolValue | undefined {
    const call = node as ts.CallExpression;
    if (calls.has(call) || !mayBeTools(node)) return calls.get(call);
    const written = is(node, "CallExpression") ? readCall(call) : undefined;
    if (!written) throw new RunTimeValue(node);
    calls.set(call, written);
    return written;
  }

  /** Notes a value that cannot be read and goes on, so that all of them are reported at once. */
  function attempt<Item>(read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RunTimeValue)) throw error;
      unknowns.add(error.node);
      return [];
    }
  }

  function readEntries(node: ts.Node): [string, ToolValue][] {
    return attempt(() => [...values.members(node)]).flatMap(([key, value]) =>
      attempt((): [string, ToolValue][] => {
        const written = mayBeTools(value) ? readTools(values.follow(value)) : undefined;
        return written ? [[key, written]] : [];
      }),
    );
  }

  function readMember(node: ts.Node): ToolValue {
    const origin = values.follow(node);
    if (is(origin, "ArrayLiteralExpression"))
      return { kind: "array", members: values.items(origin.elements).map(readMember) };
    return readTools(origin) ?? { kind: "object", members: readEntries(node) };
  }

  const file = engine.sourceFile(fileName);
  const exports = file ? readEntries(file) : [];
  const fileNames = [...new Set([fileName, ...[...calls.keys()].map((call) => call.getSourceFile().fileName)])];
  reader.analyse(fileNames);
  return { exports, fileNames, diagnostics: reader.diagnostics, unknowns: [...unknowns].map(toUnknown) };
}
