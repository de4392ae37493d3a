// JSON Schema has no place for a type's name that costs a model no tokens, so names are compiled beside the schema.

import type { TypeNames } from "../../runtime/compiled/format.js";
import { entryOf } from "../../runtime/json/maps.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import { pointerStep } from "../../runtime/json/schema-queries.js";
import { type Rendered, withSchema } from "./rendered.js";
import { KEYED, SINGLE } from "./subschemas.js";

/** A symbol stays with a schema through every copy that the renderer makes, and `JSON.stringify` does not see it. */
const NAME = Symbol();

type Named = JsonSchema & { [NAME]?: string };

/** An alias of `string` or `Int` says nothing that its schema does not. */
const isWorthNaming = (schema: JsonSchema): boolean =>
  Boolean(schema.properties ?? schema.additionalProperties ?? schema.anyOf ?? schema.enum ?? schema.prefixItems);

export function withTypeName(rendered: Rendered, name: string | undefined): Rendered {
  if (name === undefined || !isWorthNaming(rendered.schema)) return rendered;
  return withSchema(rendered, Object.assign({}, rendered.schema, { [NAME]: name }));
}

export const typeNameOf = (schema: Named): string | undefined => schema[NAME];

/** A deeply nested type goes unnamed, or the pointers would grow with the square of the depth. */
const LONGEST_POINTER = 200;

const mayHoldNames = (schema: Named): boolean =>
  schema[NAME] !== undefined || typeof schema.type !== "string" || schema.type === "object" || schema.type === "array";

/** Removes the names from a finished schema, and gives them with their JSON Pointers. */
export function takeTypeNames(root: JsonSchema): TypeNames | undefined {
  const pointers = new Map<string, string[]>();
  const named = new Set<Named>();
  function visit(schema: Named, pointer: string): void {
    const name = schema[NAME];
    if (name !== undefined) named.add(schema);
    if (name !== undefined && pointer.length <= LONGEST_POINTER && pointer !== `/$defs/${name}`)
      entryOf(pointers, name, () => []).push(pointer);
    for (const keyword of SINGLE) {
      const child = schema[keyword];
      if (typeof child === "object" && mayHoldNames(child)) visit(child, `${pointer}/${keyword}`);
    }
    for (const keyword of KEYED) {
      const children = schema[keyword];
      for (const [key, child] of children ? Object.entries(children) : [])
        if (mayHoldNames(child)) visit(child, `${pointer}/${keyword}${pointerStep(key)}`);
    }
  }
  visit(root, "");
  for (const schema of named) delete schema[NAME];
  return pointers.size > 0 ? Object.fromEntries(pointers) : undefined;
}
