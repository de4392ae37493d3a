// What a dialect cannot describe travels as a string of JSON, in its original form.

import { ToolError } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { typesOf } from "../json/schema-queries.js";
import { isRecord } from "../json/values.js";
import { parseLiteral } from "../parse/literal.js";
import { remarked } from "./edits.js";
import { boxed, isUnopened } from "./members.js";
import { refuseAt } from "./trail.js";
import type { Lowered, Restore, SchemaDialect } from "./types.js";

export function lowerToJsonText({ description, ...shape }: JsonSchema, { keepsMeanings }: SchemaDialect): Lowered {
  const remark = Object.keys(shape).length > 0 ? `JSON text of ${JSON.stringify(shape)}` : "any value, as JSON text";
  const text = {
    schema: remarked({ type: "string", ...(description && { description }) }, remark),
    restore: fromJsonText,
  };
  if (!keepsMeanings) return text;
  // In the original form, the string "42" is not the number 42. So only what is in `{ "jsonText": "…" }` is parsed.
  const { schema, restore } = boxed("jsonText", text);
  const isText = (value: unknown): boolean => isRecord(value) && typeof value.jsonText === "string";
  return {
    schema,
    restore: (value, trail) => (isText(value) || isUnopened(value, trail) ? restore(value, trail) : value),
  };
}

/**
 * A model may send an object or a list as a string of JSON, which the decoder repairs. What is in that string has the
 * lowered form, so it must be restored first.
 */
export function throughText({ schema, restore }: Lowered): Lowered {
  if (!restore || typesOf(schema).includes("string")) return { schema, restore };
  return {
    schema,
    restore(value, trail) {
      if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return restore(value, trail);
      let container: unknown;
      try {
        container = parseLiteral(value, trail.limits);
      } catch {
        return value;
      }
      // The outermost string goes back as a string, so that the decoder reports the repair. Those within it stay parsed,
      // since each level would double the backslashes.
      if (trail.inText) return restore(container, trail);
      trail.inText = true;
      return JSON.stringify(restore(container, trail));
    },
  };
}

const LOOKS_LIKE_JSON = /^\s*(["[{]|(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)\s*$)/;

/** Text that does not even begin like JSON is taken as the string that it is. */
const fromJsonText: Restore = (value, trail) => {
  if (typeof value !== "string" || !LOOKS_LIKE_JSON.test(value)) return value;
  try {
    return parseLiteral(value, trail.limits);
  } catch (error) {
    if (trail.isPartial) return undefined;
    if (!(error instanceof ToolError) || error.code === "too_large") throw error;
    return refuseAt(trail, [], "complete JSON text, with numbers short enough to be exact", value);
  }
};
