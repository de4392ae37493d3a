import { findMismatches } from "../decode/conforms.js";
import { quote } from "../errors/messages.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { copyJson, getOwn, isObject, type PlainObject } from "../json/values.js";
import { ENFORCED, isAnnotation } from "./keywords.js";

/** A schema as people write it, with the spellings of older drafts and of OpenAPI. */
type Written = JsonSchema & { definitions?: JsonSchema["$defs"]; nullable?: boolean; oneOf?: JsonSchema[] };

const choicesOf = (schema: JsonSchema | undefined): unknown[] | undefined =>
  schema?.const === undefined ? schema?.enum : [schema.const];

const typesOf = (schema: JsonSchema): string[] | undefined =>
  schema.type && [schema.type].flat().map((type) => (type === "integer" ? "number" : type));

const areDisjoint = (a: unknown[] | undefined, b: unknown[] | undefined): boolean =>
  a !== undefined && b !== undefined && !a.some((item) => b.includes(item));

/** Whether no value can fit both, in which case `oneOf` means no more than `anyOf`. */
function areExclusive(a: JsonSchema, b: JsonSchema): boolean {
  const tellsApart = (key: string): boolean =>
    areDisjoint(choicesOf(getOwn(a.properties, key)), choicesOf(getOwn(b.properties, key)));
  return (
    areDisjoint(typesOf(a), typesOf(b)) ||
    areDisjoint(choicesOf(a), choicesOf(b)) ||
    (a.type === "object" && (a.required ?? []).some(tellsApart))
  );
}

/** Rewrites the spellings that mean the same as one that the decoder reads. */
function respell(schema: Written): void {
  if (typeof schema.$ref === "string") schema.$ref = schema.$ref.replace(/^#\/definitions\//, "#/$defs/");
  if (schema.nullable && schema.type) {
    schema.type = [...new Set([schema.type, "null" as const].flat())];
    if (Array.isArray(schema.enum) && !schema.enum.includes(null)) schema.enum.push(null);
  }
  if (schema.type || !schema.nullable) delete schema.nullable;
  const { oneOf } = schema;
  const isUnion = !schema.anyOf && ENFORCED.anyOf?.(oneOf);
  if (isUnion && oneOf?.every((a, index) => oneOf.slice(0, index).every((b) => areExclusive(a, b)))) {
    schema.anyOf = oneOf;
    delete schema.oneOf;
  }
  if ((schema.items as unknown) === false) {
    schema.maxItems = Math.min(schema.maxItems ?? Infinity, schema.prefixItems?.length ?? 0);
    delete schema.items;
  }
}

function* childrenOf(schema: JsonSchema): Iterable<[at: string, child: JsonSchema]> {
  for (const keyword of ["properties", "anyOf", "prefixItems"] as const) {
    for (const [key, child] of Object.entries(schema[keyword] ?? {})) yield [`${keyword}/${key}`, child];
  }
  for (const keyword of ["items", "additionalProperties", "propertyNames"] as const) {
    const child = schema[keyword];
    if (isObject(child)) yield [keyword, child];
  }
}

/** The first thing in one schema node that the decoder would not enforce. */
function findProblem(schema: JsonSchema, defs: PlainObject): string | undefined {
  const constraints = Object.entries(schema).filter(([keyword]) => !isAnnotation(keyword));
  for (const [keyword, value] of constraints) {
    if (!getOwn(ENFORCED, keyword)?.(value)) return quote(keyword) + (isObject(value) ? "" : `: ${quote(value)}`);
  }
  const { $ref, anyOf, properties, required = [], additionalProperties = !properties } = schema;
  if ($ref !== undefined && !($ref.startsWith("#/$defs/") && Object.hasOwn(defs, $ref.slice(8)))) {
    return `the reference ${quote($ref)}, which is not to an entry of "$defs",`;
  }
  const joiner = $ref ? "$ref" : anyOf ? "anyOf" : schema.const !== undefined && schema.enum ? "const" : undefined;
  const isRestated = (keyword: string): boolean =>
    keyword === "type" &&
    !$ref &&
    (anyOf ?? []).every((branch) => !branch.$ref && (branch.type ?? schema.type) === schema.type);
  const sibling = joiner && constraints.find(([keyword]) => keyword !== joiner && !isRestated(keyword));
  if (sibling) return `${quote(sibling[0])} beside ${quote(joiner)}`;
  const undeclared = required.find((key) => !additionalProperties && !getOwn(properties, key));
  return undeclared === undefined ? undefined : `the required key ${quote(undeclared)}, which is not a property,`;
}

/** Gives a copy of hand-written parameters that the decoder enforces in full, or throws. */
export function vetParameters(name: string, written: object | undefined): ParametersSchema {
  const { $defs, definitions, ...root }: Written = copyJson(written ?? { properties: {} });
  const defs = { ...definitions, ...$defs };
  function refuse(what: string, at: string): never {
    throw new Error(`fromSchema cannot enforce ${what} at ${at} in the tool ${quote(name)}.`);
  }
  const keyed: [at: string, schema: JsonSchema][] = [];
  function vet(schema: JsonSchema, at: string): void {
    if (!ENFORCED.items?.(schema)) refuse(`the schema ${quote(schema)}`, at);
    respell(schema);
    const problem = findProblem(schema, defs);
    if (problem) refuse(problem, at);
    if (schema.propertyNames) keyed.push([at, schema]);
    for (const [step, child] of childrenOf(schema)) vet(child, `${at}/${step}`);
  }

  if ((root.type ?? "object") !== "object" || root.$ref || root.anyOf || root.oneOf) {
    refuse("a root that is not a plain object", "#");
  }
  vet(root, "#");
  for (const [key, schema] of Object.entries(defs)) vet(schema, `#/$defs/${key}`);
  for (const [at, { properties = {}, required = [], propertyNames }] of keyed) {
    const fits = (key: string): boolean => findMismatches({ ...propertyNames, $defs: defs }, key).length === 0;
    if (![...Object.keys(properties), ...required].every(fits)) refuse('"propertyNames" that a named key breaks', at);
  }
  return {
    ...root,
    type: "object",
    properties: root.properties ?? {},
    ...(!root.properties && { additionalProperties: root.additionalProperties ?? true }),
    ...(Object.keys(defs).length > 0 && { $defs: defs }),
  };
}
