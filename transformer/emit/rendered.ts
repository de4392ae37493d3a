import type { Notes } from "../../runtime/compiled/format.js";
import type { JsonSchema, JsonType } from "../../runtime/json/schema.js";
import { setOwn } from "../../runtime/json/values.js";
import type { Choice } from "../shape.js";

/** A shape as JSON Schema. These are shared between uses, so they are copied rather than changed. */
export interface Rendered {
  schema: JsonSchema;
  notes?: Notes;
  /** The part of the description that explains an enum's members. It is kept when the rest is replaced. */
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

/** The value of `type` that allows these types. */
export function typeKeyword(types: Iterable<JsonType>): JsonType | JsonType[] {
  const distinct = [...new Set(types)];
  const needed = distinct.includes("number") ? distinct.filter((type) => type !== "integer") : distinct;
  return needed.length === 1 ? (needed[0] as JsonType) : needed;
}

/** Another schema in the place of a rendering's own. Spelled out, as spreading such varied objects is slow. */
export function withSchema(
  { notes, legend, prose, choices, isInitialized, fill }: Rendered,
  schema: JsonSchema,
): Rendered {
  return { schema, notes, legend, prose, choices, isInitialized, fill };
}

export function withProse(rendered: Rendered, prose: string | undefined): Rendered {
  const description = prose && rendered.legend ? `${prose}\n${rendered.legend}` : prose || rendered.legend;
  if (!description) return rendered;
  const { type } = rendered.schema;
  // The first two keys stay first, which is where a reader looks for them.
  const schema: JsonSchema = Object.assign(type ? { type, description } : { description }, rendered.schema);
  schema.description = description;
  const described = withSchema(rendered, schema);
  described.prose = prose;
  return described;
}

/** The notes of some children, by key; `undefined` if none has any. */
export function collectNotes(children: Iterable<[string | number, Rendered]>): { [key: string]: Notes } | undefined {
  let collected: { [key: string]: Notes } | undefined;
  for (const [key, { notes }] of children) {
    if (!notes) continue;
    collected ??= {};
    setOwn(collected, String(key), notes);
  }
  return collected;
}

/** Drops the members that are `undefined`, and gives `undefined` for nothing at all. */
export function sparse(notes: Notes): Notes | undefined {
  let kept: Notes | undefined;
  for (const key of Object.keys(notes) as (keyof Notes)[]) {
    if (notes[key] !== undefined) kept = { ...kept, [key]: notes[key] };
  }
  return kept;
}
