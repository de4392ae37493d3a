import { constraintsOf, type Field, type ToolModel } from "../model/shapes.js";
import { quoted, resultOf, type Source, withDefault } from "./source.js";
import { argumentsName, docComment, membersOf, type Notation, RECEIPT, typeOf } from "./typescript.js";

const tags = ({ shape }: Field): string[] => constraintsOf(shape).map(([keyword, value]) => `@${keyword} ${value}`);
const NOTATION: Notation = { integer: "Int", tags };

function parameterOf(field: Field): string {
  const type = typeOf(field.shape, NOTATION);
  if (field.default !== undefined) return `${field.name}: ${type} = ${quoted(field.default)}`;
  return `${field.name}${field.optional ? "?" : ""}: ${type}`;
}

function toolOf(model: ToolModel): string {
  const { name, description, parameters, style } = model;
  const declare = (comment: string[], signature: string): string =>
    `${docComment(comment)}export const ${name} = tool((${signature}): Receipt => (${resultOf(model)}));\n`;
  if (style === "positional") {
    const lines = parameters.flatMap((field) => [`@param ${field.name} ${field.description}`, ...tags(field)]);
    return declare([description, ...lines], parameters.map(parameterOf).join(", "));
  }
  const type = argumentsName(name);
  const declaration = declare([description], `{ ${parameters.map(withDefault).join(", ")} }: ${type}`);
  return `export interface ${type} ${membersOf(parameters, NOTATION)}\n${declaration}`;
}

export const TOOLSIG: Source = {
  name: "toolsig",
  plugin: { transform: "toolsig/transformer", transformProgram: true },
  module: (tools) =>
    [
      'import { type Int, tool } from "toolsig";',
      RECEIPT,
      ...tools.map(toolOf),
      `export const tools = [${tools.map(({ name }) => name).join(", ")}];\n`,
    ].join("\n"),
  gather: (parts) => `import { toolset } from "toolsig";\nexport const tools = toolset(${parts.join(", ")});`,
};
