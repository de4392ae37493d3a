import { FORMATS } from "../decode/formats.js";
import { KINDS } from "../decode/kinds.js";
import { isRecord } from "../json/values.js";

const isPrimitive = (value: unknown): boolean => value === null || /^(string|number|boolean)$/.test(typeof value);
/** Wrapped, since bundlers keep a table that reads `Number.isFinite` even where it is unused. */
const isNumber = (value: unknown): boolean => Number.isFinite(value);
const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isListOf = (value: unknown, fits: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(fits);

function isPattern(value: unknown): boolean {
  try {
    return typeof value === "string" && Boolean(new RegExp(value, "u"));
  } catch {
    return false;
  }
}

/** The keywords that the decoder enforces, each with a test of the values that it can enforce. */
export const ENFORCED: Readonly<Record<string, (value: unknown) => boolean>> = {
  type: (value) => isListOf([value].flat(), (type) => typeof type === "string" && Object.hasOwn(KINDS, type)),
  enum: (value) => isListOf(value, isPrimitive),
  const: isPrimitive,
  anyOf: (value) => isListOf(value, isRecord),
  $ref: (value) => typeof value === "string",
  minimum: isNumber,
  maximum: isNumber,
  exclusiveMinimum: isNumber,
  exclusiveMaximum: isNumber,
  multipleOf: (value) => isNumber(value) && (value as number) > 0,
  minLength: isCount,
  maxLength: isCount,
  pattern: isPattern,
  format: (value) => typeof value === "string" && Object.hasOwn(FORMATS, value),
  contentEncoding: (value) => value === "base64",
  prefixItems: (value) => isListOf(value, isRecord),
  items: isRecord,
  minItems: isCount,
  maxItems: isCount,
  uniqueItems: (value) => typeof value === "boolean",
  properties: isRecord,
  required: (value) => Array.isArray(value) && value.every((key) => typeof key === "string"),
  additionalProperties: (value) => typeof value === "boolean" || isRecord(value),
  propertyNames: isRecord,
};

/** Whether a keyword only describes, and so needs no enforcing. */
export const isAnnotation = (keyword: string): boolean =>
  /^(title|description|default|examples?|deprecated|readOnly|writeOnly|contentMediaType|\$(schema|id|comment)|x-.*)$/.test(
    keyword,
  );
