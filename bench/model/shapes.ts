// The neutral model of a tool. Every contestant's source is rendered from it, so all carry the same facts.

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export interface StringShape {
  kind: "string";
  samples: readonly string[];
  format?: "email" | "uuid" | "date";
  pattern?: string;
  maxLength?: number;
}

export interface NumberShape {
  kind: "number";
  integer: boolean;
  range?: { minimum: number; maximum: number };
}

export interface ObjectShape {
  kind: "object";
  fields: Field[];
}

export type Shape =
  | StringShape
  | NumberShape
  | ObjectShape
  | { kind: "boolean" }
  | { kind: "enum"; values: readonly string[] }
  | { kind: "nullable"; inner: Shape }
  | { kind: "array"; items: Shape; maxItems?: number }
  | { kind: "union"; branches: ObjectShape[] };

/** The property that tells a union's branches apart. */
export const TAG = "type";

export interface Field {
  name: string;
  description?: string;
  shape: Shape;
  optional?: boolean;
  /** Only on a tool's own parameters, where every contestant can apply it. */
  default?: string | number | boolean;
}

export interface ToolModel {
  name: string;
  description: string;
  /** The required ones come first. */
  parameters: Field[];
  /** How a contestant that allows both writes its parameters. */
  style: "positional" | "object";
}

/** A shape's own constraints, as JSON Schema keywords. */
export function constraintsOf(shape: Shape): [keyword: string, value: string | number][] {
  const { format, pattern, maxLength, maxItems, range } = shape as Omit<StringShape & { maxItems?: number }, "kind"> &
    Pick<NumberShape, "range">;
  return Object.entries({ format, pattern, maxLength, maxItems, ...range }).flatMap(([keyword, value]) =>
    value === undefined ? [] : [[keyword, value]],
  );
}
