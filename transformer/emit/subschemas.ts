import type { Notes } from "../../runtime/compiled/format.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import { getOwn } from "../../runtime/json/values.js";
import { collectNotes, type Rendered, sparse } from "./rendered.js";

/** The keywords that hold one subschema, and those that hold several. */
export const SINGLE = ["items", "additionalProperties"] as const;
export const KEYED = ["properties", "prefixItems", "anyOf", "$defs"] as const;

export const hasSubschemas = (schema: JsonSchema): boolean =>
  SINGLE.some((keyword) => schema[keyword]) || KEYED.some((keyword) => schema[keyword]);

/** A copy of a schema and its notes, with each direct subschema replaced. `name` is that of a property. */
export function mapSubschemas(
  { schema, notes }: Rendered,
  replace: (child: Rendered, name: string | undefined) => Rendered,
): Rendered {
  const copy: Record<string, unknown> = { ...schema };
  const copiedNotes: Notes = { ...notes };
  for (const keyword of KEYED) {
    const children = schema[keyword];
    if (!children) continue;
    const replaced = Object.entries(children).map(([key, child]): [string, Rendered] => [
      key,
      replace({ schema: child, notes: getOwn(notes?.[keyword], key) }, keyword === "properties" ? key : undefined),
    ]);
    copy[keyword] = Array.isArray(children)
      ? replaced.map(([, child]) => child.schema)
      : Object.fromEntries(replaced.map(([key, child]) => [key, child.schema]));
    copiedNotes[keyword] = collectNotes(replaced);
  }
  for (const keyword of SINGLE) {
    const child = schema[keyword];
    if (typeof child !== "object") continue;
    const replaced = replace({ schema: child, notes: notes?.[keyword] }, undefined);
    copy[keyword] = replaced.schema;
    copiedNotes[keyword] = replaced.notes;
  }
  return { schema: copy as JsonSchema, notes: sparse(copiedNotes) };
}
