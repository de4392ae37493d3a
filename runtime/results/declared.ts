// A field that is `private` only to the compiler looks like any other at run time, so a result's type must tell.
import type { JsonSchema, JsonType } from "../json-schema.js";
import { othersOf, resolve, typesOf } from "../schema-queries.js";
import { getOwn } from "../values.js";

/** Where a value is in a result. Its schemas are worked out only if a class's instance is met there or below. */
export interface Place {
  readonly parent?: Place;
  readonly key: string | number;
  schemas?: JsonSchema[];
}

function admits(schema: JsonSchema, type: JsonType): boolean {
  const types = typesOf(schema);
  return types.length === 0 || types.includes(type);
}

function memberOf(schema: JsonSchema, key: string | number): JsonSchema | undefined {
  if (typeof key === "number")
    return admits(schema, "array") ? (schema.prefixItems?.[key] ?? schema.items ?? {}) : undefined;
  return admits(schema, "object") ? (getOwn(schema.properties, key) ?? othersOf(schema)) : undefined;
}

/** The schemas that a value may have, with unions and references opened. */
function schemasAt(place: Place, root: JsonSchema): JsonSchema[] {
  if (place.schemas) return place.schemas;
  const { parent, key } = place;
  const reached = new Set(parent ? schemasAt(parent, root).flatMap((each) => memberOf(each, key) ?? []) : [root]);
  for (const { $ref, anyOf = [] } of reached)
    for (const next of $ref ? [resolve($ref, root)] : anyOf) reached.add(next);
  place.schemas = [...reached].filter(({ $ref, anyOf }) => !$ref && !anyOf);
  return place.schemas;
}

/** The keys of an instance that its declared type shows: all of them, where that type is not known. */
export function declaredKeys(instance: object, place: Place, root: JsonSchema): string[] {
  const objects = schemasAt(place, root).filter((schema) => admits(schema, "object"));
  // What is private in one member of a union may be public in another.
  const fitting = objects.filter(({ required = [] }) => required.every((key) => key in instance));
  const schemas = fitting.length > 0 ? fitting : objects;
  return Object.keys(instance).filter((key) => schemas.length === 0 || schemas.some((schema) => memberOf(schema, key)));
}
