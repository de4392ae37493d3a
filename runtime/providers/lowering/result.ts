import type { JsonSchema, ParametersSchema } from "../../json/schema.js";
import { lowerParameters } from "./lower.js";
import type { SchemaDialect } from "./types.js";

/** The schema of a result in a dialect. A result is sent as it is, so there is none if the dialect needs another form. */
export function lowerResult(result: JsonSchema, dialect: SchemaDialect): JsonSchema | undefined {
  const { parameters, restore } = lowerParameters(result as ParametersSchema, dialect);
  return restore ? undefined : parameters;
}
