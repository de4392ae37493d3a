import { FORMATS } from "../decode/formats.js";
import { KINDS } from "../decode/kinds.js";
import { isRecord } from "../json/values.js";

const isPrimitive = (value: unknown): boolean => value === null || /^(string|number|boolean)$/.test(typeof value);
/** Not `Number.isFinite` itself: a bundler would keep the table below, used or not, if it read a global. */
const isNumber = (value: unknown): boolean => Number.isFinite(value);
const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isListOf = (value: unknown, fits: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(fits);

export const isSchema = (value: unknown): boolean => typeof value === "boolean" || isRecord(value);

export function compiles(pattern: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(pattern, flags));
  } catch {
    return false;
  }
}

/** The keywords that the decoder enforces, each with a test of the values that it can enforce. */
export const ENFORCED: Readonly<Record<string, (value: unknown) => boolean>> = {
  type: (value) => isListOf([value].flat(), (type) => typeof type === "string" && Object.hasOwn(KINDS, type)),
  enum: (value) => isListOf(value, isPrimitive),
  const: isPrimitive,
  anyOf: (value) => isListOf(value, isSchema),
  oneOf: (value) => isListOf(value, isSchema),
  $ref: (value) => typeof value === "string",
  minimum: isNumber,
  maximum: isNumber,
  exclusiveMinimum: isNumber,
  exclusiveMaximum: isNumber,
  multipleOf: (value) => isNumber(value) && (value as number) > 0,
  minLength: isCount,
  maxLength: isCount,
  pattern: (value) => typeof value === "string" && compiles(value, "u"),
  format: (value) => typeof value === "string" && Object.hasOwn(FORMATS, value),
  contentEncoding: (value) => value === "base64",
  prefixItems: (value) => isListOf(value, isSchema),
  items: isSchema,
  minItems: isCount,
  maxItems: isCount,
  uniqueItems: (value) => typeof value === "boolean",
  properties: isRecord,
  required: (value) => Array.isArray(value) && value.every((key) => typeof key === "string"),
  additionalProperties: isSchema,
  propertyNames: isSchema,
};

/**
 * Whether we might refuse a value that another server takes. Servers need not check formats, and round fractions in their
 * own ways. A repeated group may take exponential time, which a stranger's pattern must not cost us.
 */
export const isLeftToServer = (keyword: string, value: unknown): boolean =>
  keyword === "format" ||
  keyword === "contentEncoding" ||
  (keyword === "multipleOf" && !Number.isInteger(value)) ||
  (keyword === "pattern" && /\)[*+{]/.test(value as string));

/** Whether a keyword only describes, and so needs no enforcing. */
export const isAnnotation = (keyword: string): boolean =>
  /^(title|description|default|examples?|deprecated|readOnly|writeOnly|contentMediaType|markdownDescription|enumNames|\$(schema|comment)|x-.*)$/.test(
    keyword,
  );
