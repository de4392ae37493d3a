// JSON Schema written by hand beside plain functions: Ajv's input, and the floor for everyone else.
import { constraintsOf, type Field, type Shape, type ToolModel } from "../model/shapes.js";
import { exportByName, quoted, resultOf, type Source, withDefault } from "./source.js";

function schemaOf(shape: Shape): object {
  const constraints = Object.fromEntries(constraintsOf(shape));
  switch (shape.kind) {
    case "string":
    case "boolean":
      return { type: shape.kind, ...constraints };
    case "number":
      return { type: shape.integer ? "integer" : "number", ...constraints };
    case "enum":
      return { type: "string", enum: shape.values };
    case "nullable":
      return { ...schemaOf(shape.inner), type: [shape.inner.kind, "null"] };
    case "array":
      return { type: "array", items: schemaOf(shape.items), ...constraints };
    case "object":
      return objectOf(shape.fields);
    case "union":
      return { anyOf: shape.branches.map(schemaOf) };
  }
}

function objectOf(fields: Field[]): object {
  const properties = fields.map((field) => [
    field.name,
    { ...schemaOf(field.shape), description: field.description, default: field.default },
  ]);
  const required = fields.filter(({ optional }) => !optional).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

const toolOf = (tool: ToolModel): string => `const ${tool.name} = {
  description: ${quoted(tool.description)},
  input: ${quoted(objectOf(tool.parameters))},
  run: ({ ${tool.parameters.map(withDefault).join(", ")} }: Record<string, unknown>) => (${resultOf(tool)}),
};`;

export const LITERALS: Source = {
  name: "literals",
  module: (tools) => [...tools.map(toolOf), exportByName(tools)].join("\n"),
};
