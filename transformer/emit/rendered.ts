import type { Notes } from "../../runtime/compiled.js";
import type { JsonSchema, JsonType } from "../../runtime/json-schema.js";
import type { Choice } from "../shape.js";

/** A shape as JSON Schema. These are shared between uses, so they are copied rather than changed. */
export interface Rendered {
  schema: JsonSchema;
  notes?: Notes;
  /** The part of the description that explains an enum's members, which outlasts a nearer description. */
  legend?: string;
  /** The rest of the description. */
  prose?: string;
  /** Set while the schema is a plain `enum`, which can still merge with others. */
  choices?: Choice[];
  /** Whether the function's own initialiser supplies the `default`. */
  isInitialized?: boolean;
  /** For an object, the properties whose `default` only the decoder can supply. */
  fill?: string[];
}

export function typesOf({ type }: JsonSchema): JsonType[] {
  return Array.isArray(type) ? type : type ? [type] : [];
}

export function typeKeyword(types: Iterable<JsonType>): JsonType | JsonType[] {
  const distinct = [...new Set(types)];
  const needed = distinct.includes("number") ? distinct.filter((type) => type !== "integer") : distinct;
  return needed.length === 1 ? (needed[0] as JsonType) : needed;
}

export function withProse(rendered: Rendered, prose: string | undefined): Rendered {
  const description = prose && rendered.legend ? `${prose}\n${rendered.legend}` : prose || rendered.legend;
  if (!description) return rendered;
  const { type } = rendered.schema;
  // The spread leaves the first two keys where they are, which is where a reader looks for them.
  const schema: JsonSchema = { ...(type && { type }), description, ...rendered.schema };
  schema.description = description;
  return { ...rendered, prose, schema };
}

/** The notes of some children, by key; `undefined` if none has any. */
export function collectNotes(children: Iterable<[string | number, Rendered]>): { [key: string]: Notes } | undefined {
  const entries = [...children].flatMap(([key, { notes }]) => (notes ? [[key, notes]] : []));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Drops the members that are `undefined`, and gives `undefined` for nothing at all. */
export function sparse(notes: Notes): Notes | undefined {
  const entries = Object.entries(notes).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
