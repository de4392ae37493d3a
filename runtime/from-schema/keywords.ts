// Decides which of one schema node's keywords the decoder will enforce.

import { FORMATS } from "../decode/formats.js";
import { KINDS } from "../decode/kinds.js";
import { quote } from "../errors/messages.js";
import { getOwn, isObject, isRecord, type PlainObject, sameJson } from "../json/values.js";
import { isCircular, type Places } from "./references.js";

const isPrimitive = (value: unknown): boolean => value === null || /^(string|number|boolean)$/.test(typeof value);
/** Not `Number.isFinite` itself: a bundler would keep the table below, used or not, if it read a global. */
const isNumber = (value: unknown): boolean => Number.isFinite(value);
const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isListOf = (value: unknown, fits: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(fits);

const isSchema = (value: unknown): boolean => typeof value === "boolean" || isRecord(value);

export function compiles(pattern: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(pattern, flags));
  } catch {
    return false;
  }
}

/** The keywords that the decoder enforces, each with a test of the values that it can enforce. */
const ENFORCED: Readonly<Record<string, (value: unknown) => boolean>> = {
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
const isLeftToServer = (keyword: string, value: unknown): boolean =>
  keyword === "format" ||
  keyword === "contentEncoding" ||
  (keyword === "multipleOf" && !Number.isInteger(value)) ||
  (keyword === "pattern" && /\)[*+{]/.test(value as string));

/** Whether a keyword only describes, and so needs no enforcing. */
export const onlyDescribes = (keyword: string): boolean =>
  /^(title|description|default|examples?|deprecated|readOnly|writeOnly|contentMediaType|markdownDescription|enumNames|\$(schema|comment)|x-.*)$/.test(
    keyword,
  );

/** Takes a keyword out of the node, because it cannot be enforced. `what` names it for the author. */
export type Drop = (keyword: string, what?: string) => void;

/** Without the first of these, the second would apply to values that it was not meant for. */
const DEPENDENTS: Record<string, string> = {
  patternProperties: "additionalProperties",
  properties: "additionalProperties",
  prefixItems: "items",
};

export const describeKeyword = (keyword: string, value: unknown): string =>
  quote(keyword) + (isObject(value) ? "" : `: ${quote(value)}`);

const constraintsOf = (schema: PlainObject): string[] => Object.keys(schema).filter((key) => !onlyDescribes(key));

/** The decoder merges a union's or a reference's other keywords into its targets, which is right only for these. */
function dropClashes(schema: PlainObject, places: Places, drop: Drop): void {
  const joiner = ["$ref", "anyOf", "oneOf", "const"].find((keyword) => keyword in schema);
  if (!joiner || (joiner === "const" && !schema.enum)) return;
  const branches = (joiner === "$ref" ? [schema] : joiner === "const" ? [] : schema[joiner]) as PlainObject[];
  const keepsType = ({ $ref, type = schema.type }: PlainObject): boolean =>
    sameJson($ref ? (places.get($ref as string) as PlainObject)?.type : type, schema.type);
  for (const keyword of constraintsOf(schema)) {
    if (keyword === joiner || !(joiner in schema) || (keyword === "type" && branches.every(keepsType))) continue;
    // Beside a union there are usually the properties, which matter more than it does.
    drop(joiner.endsWith("Of") ? joiner : keyword, `${quote(keyword)} beside ${quote(joiner)}`);
  }
}

/** Drops each keyword that the decoder would not enforce as it was meant. */
export function dropUnenforced(schema: PlainObject, places: Places, isRemote: boolean, drop: Drop): void {
  for (const keyword of constraintsOf(schema)) {
    const value = schema[keyword];
    if (getOwn(ENFORCED, keyword)?.(value) && !(isRemote && isLeftToServer(keyword, value))) continue;
    drop(keyword);
    drop(getOwn(DEPENDENTS, keyword) ?? keyword);
  }
  const ref = schema.$ref as string | undefined;
  if (ref !== undefined && (!places.has(ref) || isCircular(ref, places))) {
    drop("$ref", `the reference ${quote(ref)}, which leads to no schema in this document,`);
  }
  dropClashes(schema, places, drop);
}
