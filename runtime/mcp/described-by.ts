import type { JsonSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import type { StandardSchema } from "../tools/standard.js";

/**
 * A Standard Schema that shows `schema` and lets every value through. The check comes when the call runs, so that
 * the model gets our message rather than the SDK's.
 */
export function describedBy(schema: JsonSchema, adjust?: (copy: JsonSchema) => void): StandardSchema<unknown> {
  function convert(): JsonSchema {
    const copy = copyJson(schema);
    adjust?.(copy);
    return copy;
  }
  const jsonSchema = { input: convert, output: convert };
  return { "~standard": { version: 1, vendor: "toolsig", validate: (value) => ({ value }), jsonSchema } };
}
