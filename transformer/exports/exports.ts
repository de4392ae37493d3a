import type * as ts from "typescript";
import type { CompiledTool } from "../../runtime/compiled/format.js";
import { analyse } from "../analyse.js";
import { type Diagnostic, isError } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isToolsetType, isToolType } from "../find/calls.js";
import type { Constant } from "../shape.js";
import { isFunction } from "../syntax.js";
import { RunTimeValue, ValueReader } from "./values.js";

/** A tool, or a value that holds tools, as the source describes it. One that is reached twice is the same object. */
export type ToolValue =
  | { kind: "tool"; options: Record<string, unknown>; compiled: CompiledTool | undefined }
  | { kind: "fromSchema"; options: Record<string, unknown>; schema: Constant }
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

/** Of these options, a description needs to know only that they are there, so `SOME_FUNCTION` stands for their values. */
const FUNCTION_OPTIONS = ["needsApproval", "check", "toModel"];
const SOME_FUNCTION = (): boolean => true;
/** The options that change what a model is shown. */
const SHOWN_OPTIONS = ["name", "description", "parameters", "strict", "hints"];

function toUnknown(node: ts.Node): Unknown {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return { fileName: file.fileName, line: line + 1, column: character + 1, text: node.getText() };
}

/** Finds the tools and toolsets that a file exports, without running any of it. */
export function readExports(engine: Engine, fileName: string): FileExports {
  const { is } = engine;
  const values = new ValueReader(engine);
  const calls = new Map<ts.CallExpression, ToolValue>();
  const unknowns = new Set<ts.Node>();

  function mayBeTools(node: ts.Node): boolean {
    if (isFunction(engine, node) || is(node, "SourceFile")) return false;
    const type = engine.typeAt(is(node, "VariableDeclaration") ? node.name : node);
    return isToolType(engine, type) || isToolsetType(engine, type);
  }

  function readOptions(node: ts.Node | undefined): Record<string, unknown> {
    const options: Record<string, unknown> = {};
    if (!node || node.getText() === "undefined") return options;
    for (const [key, value] of values.members(node)) {
      if (SHOWN_OPTIONS.includes(key)) options[key] = values.constant(value);
      if (FUNCTION_OPTIONS.includes(key))
        options[key] = is(value, "TrueKeyword", "FalseKeyword") ? is(value, "TrueKeyword") : SOME_FUNCTION;
    }
    return options;
  }

  function readCall(call: ts.CallExpression): ToolValue | undefined {
    const kind = engine.symbolOfType(engine.typeAt(call.expression))?.name;
    if (kind !== "tool" && kind !== "toolset" && kind !== "fromSchema") return undefined;
    if (kind === "tool") return { kind, options: readOptions(call.arguments[1]), compiled: undefined };
    const args = values.items(call.arguments);
    if (kind === "toolset") return { kind, members: args.map(readMember) };
    return args[0] && { kind, schema: values.constant(args[0]), options: readOptions(args[2]) };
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
  const analyses = analyse(engine, fileNames, { listsDependencies: false });
  const diagnostics = analyses.flatMap((analysis) => analysis.diagnostics);
  for (const [call, written] of calls) {
    if (written.kind !== "tool") continue;
    const analysis = analyses.find((each) => each.fileName === call.getSourceFile().fileName);
    written.compiled = analysis?.calls.find(({ end }) => end === call.end)?.data as CompiledTool | undefined;
    if (!written.compiled && !diagnostics.some(isError)) unknowns.add(call);
  }
  return { exports, fileNames, diagnostics, unknowns: [...unknowns].map(toUnknown) };
}
