import { type Field, type Shape, TAG, type ToolModel } from "../model/shapes.js";
import { exportByName, handlerOf, quoted, type Source } from "./source.js";
import { TOOLSIG } from "./toolsig.js";

const FORMATS = { email: "z.email()", uuid: "z.uuid()", date: "z.iso.date()" };

function schemaOf(shape: Shape): string {
  switch (shape.kind) {
    case "string": {
      const { format, pattern, maxLength } = shape;
      const base = format ? FORMATS[format] : "z.string()";
      return base + (pattern ? `.regex(/${pattern}/)` : "") + (maxLength ? `.max(${maxLength})` : "");
    }
    case "number": {
      const { integer, range } = shape;
      return (integer ? "z.int()" : "z.number()") + (range ? `.min(${range.minimum}).max(${range.maximum})` : "");
    }
    case "boolean":
      return "z.boolean()";
    case "enum":
      return shape.values.length === 1 ? `z.literal(${quoted(shape.values[0])})` : `z.enum(${quoted(shape.values)})`;
    case "nullable":
      return `${schemaOf(shape.inner)}.nullable()`;
    case "array":
      return `z.array(${schemaOf(shape.items)})${shape.maxItems ? `.max(${shape.maxItems})` : ""}`;
    case "object":
      return objectOf(shape.fields);
    case "union":
      return `z.discriminatedUnion(${quoted(TAG)}, [${shape.branches.map(schemaOf).join(", ")}])`;
  }
}

function propertyOf(field: Field): string {
  const optional = field.default === undefined ? ".optional()" : `.default(${quoted(field.default)})`;
  const description = field.description ? `.describe(${quoted(field.description)})` : "";
  return `  ${field.name}: ${schemaOf(field.shape)}${field.optional ? optional : ""}${description},\n`;
}

const objectOf = (fields: Field[]): string => `z.object({\n${fields.map(propertyOf).join("")}})`;

const plainTool = (tool: ToolModel): string => `const ${tool.name}Input = ${objectOf(tool.parameters)};
const ${tool.name} = {
  description: ${quoted(tool.description)},
  input: ${tool.name}Input,
  run: ${handlerOf(tool, `z.output<typeof ${tool.name}Input>`)},
};`;

const sdkTool = (tool: ToolModel): string => `const ${tool.name} = tool({
  description: ${quoted(tool.description)},
  inputSchema: ${objectOf(tool.parameters)},
  execute: ${handlerOf(tool)},
});`;

const portedTool = (tool: ToolModel): string => `const ${tool.name} = tool(${handlerOf(tool)}, {
  description: ${quoted(tool.description)},
  input: ${objectOf(tool.parameters)},
});`;

const IMPORT = 'import * as z from "zod";';

export const ZOD: Source = {
  name: "zod",
  module: (tools) => [IMPORT, ...tools.map(plainTool), exportByName(tools)].join("\n"),
};

export const AI_SDK: Source = {
  name: "ai-sdk",
  module: (tools) => ['import { tool } from "ai";', IMPORT, ...tools.map(sdkTool), exportByName(tools)].join("\n"),
};

/** toolsig's tools after the first step of a port, with their zod schemas as `input`. */
export const WITH_INPUT: Source = {
  ...TOOLSIG,
  name: "input",
  module: (tools) =>
    ['import { tool } from "toolsig";', IMPORT, ...tools.map(portedTool), exportByName(tools)].join("\n"),
};
