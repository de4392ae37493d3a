// These are type aliases with mutable arrays and JSON-valued members, since every provider SDK accepts only that.

/** Any value that JSON can hold. */
export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type JsonType = "string" | "number" | "integer" | "boolean" | "null" | "array" | "object";

/**
 * The part of JSON Schema 2020-12 that toolsig writes and enforces.
 * An object with `properties` is closed unless it has `additionalProperties`; one with neither takes any keys.
 */
export type JsonSchema = {
  type?: JsonType | JsonType[];
  description?: string;
  enum?: Json[];
  const?: Json;
  default?: Json;
  examples?: Json[];
  deprecated?: boolean;
  anyOf?: JsonSchema[];
  /** No more than one branch of `anyOf` may fit. It stands in for `oneOf`, which several providers refuse. */
  "x-exactlyOne"?: true;
  $ref?: string;
  $defs?: { [name: string]: JsonSchema };

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  contentEncoding?: string;

  prefixItems?: JsonSchema[];
  items?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;

  properties?: { [name: string]: JsonSchema };
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  /** Constrains the keys that `properties` does not name. Those that it names always fit as well. */
  propertyNames?: JsonSchema;
};

/** The schema of a tool's arguments, whose root is always an object. */
export type ParametersSchema = JsonSchema & { type: "object"; properties: { [name: string]: JsonSchema } };

/** A tool's definition, in the shape of OpenAI's `functions`. */
export type FunctionSchema = { name: string; description?: string; parameters: ParametersSchema };
