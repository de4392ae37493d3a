// Shapes as TypeScript types, for the contestants that read them.
import type { Field, Shape } from "../model/shapes.js";
import { capitalised } from "../model/tools.js";
import { quoted } from "./source.js";

/** Where a library wants the facts that plain types cannot hold. */
export interface Notation {
  integer: string;
  /** Lines for a field's doc comment. */
  tags?(field: Field): string[];
  /** Types to intersect a field's own with. */
  brands?(field: Field): string[];
}

export const RECEIPT = "export interface Receipt {\n  received: unknown[];\n}\n";

export const argumentsName = (toolName: string): string => `${capitalised(toolName)}Arguments`;

export function docComment(lines: string[]): string {
  if (lines.length < 2) return lines.map((line) => `/** ${line} */\n`).join("");
  return `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\n`;
}

export function typeOf(shape: Shape, notation: Notation): string {
  switch (shape.kind) {
    case "string":
    case "boolean":
      return shape.kind;
    case "number":
      return shape.integer ? notation.integer : "number";
    case "enum":
      return shape.values.map(quoted).join(" | ");
    case "nullable":
      return `${typeOf(shape.inner, notation)} | null`;
    case "array":
      return `Array<${typeOf(shape.items, notation)}>`;
    case "object":
      return membersOf(shape.fields, notation);
    case "union":
      return shape.branches.map((branch) => typeOf(branch, notation)).join(" | ");
  }
}

export function membersOf(fields: Field[], notation: Notation): string {
  const members = fields.map((field) => {
    const comment = docComment([...(field.description ? [field.description] : []), ...(notation.tags?.(field) ?? [])]);
    const plain = typeOf(field.shape, notation);
    const brands = notation.brands?.(field) ?? [];
    const type = brands.length > 0 ? [`(${plain})`, ...brands].join(" & ") : plain;
    return `${comment}${field.name}${field.optional ? "?" : ""}: ${type};\n`;
  });
  return `{\n${members.join("")}}`;
}
