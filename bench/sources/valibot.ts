import { type Field, type Shape, TAG, type ToolModel } from "../model/shapes.js";
import { exportByName, handlerOf, quoted, type Source } from "./source.js";

const FORMATS = { email: "v.email()", uuid: "v.uuid()", date: "v.isoDate()" };

/** A schema and its actions. Those that do not apply are falsy. */
function stepsOf(shape: Shape): unknown[] {
  switch (shape.kind) {
    case "string": {
      const { format, pattern, maxLength } = shape;
      return [
        "v.string()",
        format && FORMATS[format],
        pattern && `v.regex(/${pattern}/)`,
        maxLength && `v.maxLength(${maxLength})`,
      ];
    }
    case "number": {
      const { integer, range } = shape;
      return [
        "v.number()",
        integer && "v.integer()",
        range && `v.minValue(${range.minimum}), v.maxValue(${range.maximum})`,
      ];
    }
    case "boolean":
      return ["v.boolean()"];
    case "enum":
      return [
        shape.values.length === 1 ? `v.literal(${quoted(shape.values[0])})` : `v.picklist(${quoted(shape.values)})`,
      ];
    case "nullable":
      return [`v.nullable(${schemaOf(shape.inner)})`];
    case "array":
      return [`v.array(${schemaOf(shape.items)})`, shape.maxItems && `v.maxLength(${shape.maxItems})`];
    case "object":
      return [objectOf(shape.fields)];
    case "union":
      return [`v.variant(${quoted(TAG)}, [${shape.branches.map((branch) => schemaOf(branch)).join(", ")}])`];
  }
}

function schemaOf(shape: Shape, description?: string): string {
  const steps = [...stepsOf(shape), description && `v.description(${quoted(description)})`].filter(Boolean);
  return steps.length > 1 ? `v.pipe(${steps.join(", ")})` : steps.join("");
}

function propertyOf(field: Field): string {
  const schema = schemaOf(field.shape, field.description);
  const fallback = field.default === undefined ? "" : `, ${quoted(field.default)}`;
  return `  ${field.name}: ${field.optional ? `v.optional(${schema}${fallback})` : schema},\n`;
}

const objectOf = (fields: Field[]): string => `v.object({\n${fields.map(propertyOf).join("")}})`;

const toolOf = (tool: ToolModel): string => `const ${tool.name}Input = ${objectOf(tool.parameters)};
const ${tool.name} = {
  description: ${quoted(tool.description)},
  input: ${tool.name}Input,
  run: ${handlerOf(tool, `v.InferOutput<typeof ${tool.name}Input>`)},
};`;

export const VALIBOT: Source = {
  name: "valibot",
  module: (tools) => ['import * as v from "valibot";', ...tools.map(toolOf), exportByName(tools)].join("\n"),
};
