import { constraintsOf, type Field, type ToolModel } from "../model/shapes.js";
import { quoted, resultOf, type Source, withDefault } from "./source.js";
import { argumentsName, docComment, membersOf, type Notation, RECEIPT, typeOf } from "./typescript.js";

const tags = ({ shape }: Field): string[] => constraintsOf(shape).map(([keyword, value]) => `@${keyword} ${value}`);
export const NOTATION: Notation = { integer: "Int", tags };

function parameterOf(field: Field): string {
  const type = typeOf(field.shape, NOTATION);
  if (field.default !== undefined) return `${field.name}: ${type} = ${quoted(field.default)}`;
  return `${field.name}${field.optional ? "?" : ""}: ${type}`;
}

/** Writes the arguments of `tool()`, for a function with these parameters that gives this result. */
type Wrapped = (signature: string, result: string) => string;

function toolOf(model: ToolModel, wrapped: Wrapped): string {
  const { name, description, parameters, style } = model;
  const declare = (comment: string[], signature: string): string =>
    `${docComment(comment)}export const ${name} = tool(${wrapped(signature, resultOf(model))});\n`;
  if (style === "positional") {
    const lines = parameters.flatMap((field) => [`@param ${field.name} ${field.description}`, ...tags(field)]);
    return declare([description, ...lines], parameters.map(parameterOf).join(", "));
  }
  const type = argumentsName(name);
  const declaration = declare([description], `{ ${parameters.map(withDefault).join(", ")} }: ${type}`);
  return `export interface ${type} ${membersOf(parameters, NOTATION)}\n${declaration}`;
}

const toolsigSource = (name: string, wrapped: Wrapped): Source => ({
  name,
  plugin: { transform: "toolsig/transformer", transformProgram: true },
  module: (tools) =>
    [
      'import { type Int, tool } from "toolsig";',
      RECEIPT,
      ...tools.map((model) => toolOf(model, wrapped)),
      `export const tools = [${tools.map(({ name }) => name).join(", ")}];\n`,
    ].join("\n"),
  gather: (parts) => `import { toolset } from "toolsig";\nexport const tools = toolset(${parts.join(", ")});`,
});

const plain: Wrapped = (signature, result) => `(${signature}): Receipt => (${result})`;

export const TOOLSIG = toolsigSource("toolsig", plain);

export const WITH_RULES = toolsigSource("rules", (...parts) => `${plain(...parts)}, { check: () => undefined }`);

export const WITH_STREAMS = toolsigSource(
  "streams",
  (signature, result) =>
    `async function* (${signature}): AsyncGenerator<Receipt> { for (let step = 0; step < 3; step++) yield ${result}; }`,
);
