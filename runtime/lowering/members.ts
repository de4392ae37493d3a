// What objects and tuples share: optional members, and boxes. A box is an object with one key, such as
// `{ "value": null }`, which tells a value from another that would look the same.

import type { JsonSchema } from "../json/schema.js";
import { choicesOf, resolve, typesOf } from "../json/schema-queries.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { remarked, shortType, withRefAlone } from "./edits.js";
import { unchanged } from "./trail.js";
import type { Lowered, Lowering, Restore, Trail } from "./types.js";

/** The schema of an object that has the given properties, all of them, and no others. */
export const exactObject = (properties: Record<string, JsonSchema>): JsonSchema => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export const isBox = (value: unknown, key: string): value is PlainObject =>
  isRecord(value) && Object.hasOwn(value, key) && Object.keys(value).length === 1;

/** Whether a box's key has not been streamed yet. */
export const isUnopened = (value: unknown, { isPartial }: Trail): boolean =>
  !!isPartial && isRecord(value) && Object.keys(value).length === 0;

/** Wraps a value as `{ [key]: value }`. */
export function boxed(key: string, { schema, restore = unchanged }: Lowered): Lowered & { restore: Restore } {
  return {
    schema: exactObject({ [key]: schema }),
    restore(sent, trail) {
      if (isUnopened(sent, trail)) return undefined;
      if (!isBox(sent, key)) return restore(sent, trail);
      trail.boxes = [...(trail.boxes ?? []), key];
      return restore(sent[key], trail);
    },
  };
}

/** Lowers a property or an element. Its `restore` gives `undefined` for one that the model left out. */
export function lowerMember(original: JsonSchema, optional: boolean, lowering: Lowering): Lowered {
  if (!optional || !lowering.dialect.allRequired) return lowering.lower(original);

  let member = lowering.lower(original);
  // Where null is a value of its own, it cannot also stand for "left out", unless the default is null anyway.
  if (original.default !== null && takesNull(original, lowering.root)) {
    if (lowering.dialect.keepsMeanings) return member;
    member = boxed("value", member);
    member.schema = remarked(member.schema, 'null leaves this out; {"value": null} sets it to null');
  }
  const { schema, restore = unchanged } = member;
  return { schema: orNull(schema), restore: (value, trail) => (value === null ? undefined : restore(value, trail)) };
}

/** A node with no type does not count: it travels as JSON text, where null is the string "null". */
function takesNull(schema: JsonSchema, root: JsonSchema): boolean {
  if (schema.$ref) return takesNull(resolve(schema.$ref, root), root);
  if (schema.anyOf) return schema.anyOf.some((branch) => takesNull(branch, root));
  return choicesOf(schema)?.includes(null) ?? typesOf(schema).includes("null");
}

function orNull(schema: JsonSchema): JsonSchema {
  const types = typesOf(schema);
  if (types.includes("null") && (schema.enum?.includes(null) ?? true)) return schema;
  if (types.length > 0) {
    const type = shortType([...new Set([...types, "null" as const])]);
    return { ...schema, type, ...(schema.enum && { enum: [...schema.enum, null] }) };
  }
  // unions.ts keeps this very list, to box its branches later, so it must not be copied.
  const union = schema.anyOf ? schema : withRefAlone(schema);
  if (!union.anyOf?.some((branch) => branch.type === "null")) union.anyOf?.push({ type: "null" });
  return union;
}
