import { isDeepStrictEqual } from "node:util";
import { typesOf } from "../../runtime/json/schema-queries.js";
import type { Choice } from "../shape.js";
import { renderChoices } from "./choices.js";
import { collectNotes, type Rendered, sparse, typeKeyword } from "./rendered.js";

const hasOnly = ({ schema }: Rendered, keyword: string): boolean =>
  keyword in schema && Object.keys(schema).length === 1;

/** Undoes `orNull`, so that a nullable member can merge with its neighbours. */
function withoutNull(member: Rendered): Rendered {
  const { schema } = member;
  if (!Array.isArray(schema.type) || !schema.type.includes("null")) return member;
  if (member.choices) return { ...renderChoices(member.choices), prose: member.prose };
  return schema.enum
    ? member
    : { ...member, schema: { ...schema, type: typeKeyword(schema.type.filter((type) => type !== "null")) } };
}

function orNull(member: Rendered): Rendered {
  const { schema, notes } = member;
  if (typesOf(schema).includes("null")) return member;
  if (schema.anyOf) return { ...member, schema: { ...schema, anyOf: [...schema.anyOf, { type: "null" }] } };
  if (!schema.type) return { schema: { anyOf: [schema, { type: "null" }] }, notes: notes && { anyOf: { 0: notes } } };
  return {
    ...member,
    schema: { ...schema, type: [...typesOf(schema), "null"], ...(schema.enum && { enum: [...schema.enum, null] }) },
    notes: notes && sparse({ ...notes, members: notes.members?.concat(null), names: notes.names?.concat(null) }),
  };
}

function flatten(member: Rendered): Rendered[] {
  const branches = hasOnly(member, "anyOf") ? member.schema.anyOf : undefined;
  return branches?.map((schema, index) => ({ schema, notes: member.notes?.anyOf?.[index] })) ?? [member];
}

/** A merged `enum` has one description, so each member's own moves to its choices. */
export function describedChoicesOf({ choices = [], prose }: Rendered): Choice[] {
  return prose ? choices.map((choice) => ({ ...choice, description: choice.description ?? prose })) : choices;
}

function mergeChoices(members: Rendered[]): Rendered[] {
  const enums = members.filter((member) => member.choices);
  if (enums.length < 2) return members;
  const merged = renderChoices(enums.flatMap(describedChoicesOf));
  return members.flatMap((member) => (member === enums[0] ? merged : member.choices ? [] : member));
}

function anyOf(members: Rendered[]): Rendered {
  const schemas = members.map(({ schema }) => schema);
  if (members.every((member) => hasOnly(member, "type") && !member.notes))
    return { schema: { type: typeKeyword(schemas.flatMap(typesOf)) } };
  return { schema: { anyOf: schemas }, notes: sparse({ anyOf: collectNotes(members.entries()) }) };
}

/** Writes a union in as few keywords as say the same: one `enum`, a list of types, or `anyOf`. */
export function renderUnion(given: Rendered[]): Rendered {
  const all = given.flatMap(flatten);
  const isNullable = all.some(({ schema }) => typesOf(schema).includes("null"));
  const others = all.filter(({ schema }) => schema.type !== "null");
  const members = others.length > 1 ? mergeChoices(others.map(withoutNull)) : others;

  const union = members.length > 1 ? anyOf(members) : (members[0] ?? { schema: { type: "null" } });
  return isNullable ? orNull(union) : union;
}

/** In `string | Buffer` any text is taken as the string, so a model must not be invited to send base64. */
export function withoutShadowedBytes(members: Rendered[]): Rendered[] {
  const takesAnyText = members.some((member) => hasOnly(member, "type") && member.schema.type === "string");
  return takesAnyText ? members.filter(({ schema }) => schema.type !== "string" || !schema.contentEncoding) : members;
}

/** A result's union may have look-alike members, which inference keeps apart, and one that allows anything. */
export function renderResultUnion(given: Rendered[]): Rendered {
  const members = given.flatMap(flatten);
  if (members.some(({ schema }) => Object.keys(schema).length === 0)) return { schema: {} };
  const isFirst = ({ schema }: Rendered, index: number): boolean =>
    schema.enum !== undefined || members.findIndex((other) => isDeepStrictEqual(other.schema, schema)) === index;
  return renderUnion(members.filter(isFirst));
}
