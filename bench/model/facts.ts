import { constraintsOf, type Field, type Shape, type ToolModel } from "./shapes.js";

const pair = (key: string, value: unknown): string => `"${key}":${JSON.stringify(value)}`;

function shapeFacts(shape: Shape): string[] {
  const own = constraintsOf(shape).map(([keyword, value]) => pair(keyword, value));
  switch (shape.kind) {
    case "enum":
      return shape.values.map((value) => JSON.stringify(value));
    case "number":
      return [...own, shape.integer ? '"integer"' : '"number"'];
    case "nullable":
      return ['"null"', ...shapeFacts(shape.inner)];
    case "array":
      return [...own, ...shapeFacts(shape.items)];
    case "object":
      return shape.fields.flatMap(fieldFacts);
    case "union":
      return shape.branches.flatMap(shapeFacts);
    default:
      return own;
  }
}

const fieldFacts = (field: Field): string[] => [
  `"${field.name}":`,
  field.description ?? "",
  field.default === undefined ? "" : pair("default", field.default),
  ...shapeFacts(field.shape),
];

/** Pieces of text that any faithful JSON definition of the tool contains. */
export const factsOf = ({ name, description, parameters }: ToolModel): string[] => [
  name,
  description,
  ...parameters.flatMap(fieldFacts),
];
