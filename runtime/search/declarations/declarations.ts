import type { AnyTool } from "../../call/any-tool.js";
import type { CompiledResult } from "../../compiled/format.js";
import { coreOf } from "../../tools/brands.js";
import { portableName } from "../../tools/names.js";
import { addSchema, keyText } from "./add-schema.js";
import { type CommentStyle, docComment, lineComment } from "./comments.js";
import type { Piece, TypeGraph } from "./graph.js";
import { createPrinter } from "./print.js";

/** The second argument of `declarations`. */
export interface DeclarationOptions {
  /** Whether return types are written. Default: `true`. */
  returns?: boolean | undefined;
}

function addInput(graph: TypeGraph, tool: AnyTool): Piece[] {
  return addSchema(graph, tool.schema.parameters, coreOf(tool).data?.typeNames, `${tool.schema.name} input`);
}

function addResult(graph: TypeGraph, tool: AnyTool, type: CompiledResult | undefined): Piece[] {
  const returns = type ? type.returns : tool.returns;
  const isVoid = type?.resultTypes?.length === 0;
  return addSchema(graph, isVoid ? { type: "null" } : (returns ?? {}), type?.returnNames, `${tool.schema.name} result`);
}

const commentOn = ({ schema: { description } }: AnyTool, style: CommentStyle): string =>
  description ? style(description) : "";

/**
 * The tools as TypeScript declarations of an object named `tools`, which take fewer tokens than JSON Schema does.
 * @example const prompt = `You can call:\n${declarations(tools)}`;
 */
export function declarations(tools: Iterable<AnyTool>, { returns = true }: DeclarationOptions = {}): string {
  const graph: TypeGraph = new Map();
  const entries = [...tools].map((tool) => {
    const { toModel, result } = coreOf(tool);
    return { tool, input: addInput(graph, tool), output: returns && addResult(graph, tool, toModel?.result ?? result) };
  });
  const { print, declarations: declared } = createPrinter(lineComment);
  const methods = entries.map(({ tool, input, output }) => {
    const name = portableName(tool.schema.name);
    // An unquoted `new` would declare a constructor.
    const heading = `${name === "new" ? '"new"' : keyText(name)}(args${tool.schema.parameters.required?.length ? "" : "?"}:`;
    return `${commentOn(tool, lineComment)}${heading}${print(input)}):Promise<${output ? print(output) : "unknown"}>`;
  });
  return [...declared(), "declare const tools:{", ...methods, "}"].map((line) => line.trimStart()).join("\n");
}

/** A module with a `Tools` type: each tool's `input` as a model writes it, and its `output` as a user interface gets it. */
export function typesModule(tools: Iterable<AnyTool>): string {
  const graph: TypeGraph = new Map();
  const entries = [...tools].map((tool) => {
    const { result, yields } = coreOf(tool);
    const outputs = [...new Set([result, yields ?? result])].map((type) => addResult(graph, tool, type));
    return { tool, input: addInput(graph, tool), outputs };
  });
  const { print, declarations: declared } = createPrinter(docComment, "export ");
  const members = entries.map(({ tool, input, outputs }) => {
    const types = `input: ${print(input)}; output: ${outputs.map(print).join(" | ")}`;
    return `  ${commentOn(tool, docComment)}${keyText(portableName(tool.schema.name))}: { ${types} };`;
  });
  return [...declared(), "export type Tools = {", ...members, "};\n"].join("\n");
}
