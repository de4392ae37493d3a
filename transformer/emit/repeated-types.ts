// Moves the types that a schema repeats to `$defs`. Types are compared by content, since a generated SDK declares the
// same one under many names.

import { entryOf } from "../../runtime/json/maps.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import { referenceTo, unusedKey, withDefinitions } from "./definitions.js";
import type { Rendered } from "./rendered.js";
import { hasSubschemas, mapSubschemas } from "./subschemas.js";
import { typeNameOf } from "./type-names.js";

/** The characters that a reference takes. It is a little more than their count, because they make many tokens. */
const REFERENCE_COST = 45;

/** A schema less what one use says about it, such as its description and default. */
interface Content {
  id: number;
  name: string;
  /** Its own subschemas are in `parts`, in the order that `mapSubschemas` meets them. */
  body: Rendered;
  parts: Occurrence[];
  /** In characters, with every part written in place. */
  length: number;
  uses: number;
  descriptions: Set<string | undefined>;
}

interface Occurrence {
  content: Content;
  original: Rendered;
  remarks: JsonSchema;
}

const savingOf = ({ uses }: Content, length: number): number => (uses - 1) * length - uses * REFERENCE_COST;

/** The distinct contents of a schema, each after its parts, and so the root's last. */
function listContents(root: Rendered): Content[] {
  const contents = new Map<string, Content>();
  // A rendering shares its objects, and may be exponentially larger when it is written out.
  const known = new Map<JsonSchema, Occurrence>();
  // Most schemas are scalars, and most of those are alike.
  const scalars = new Map<string, Occurrence>();
  function useOf(original: Rendered, property = "Type"): Occurrence {
    if (hasSubschemas(original.schema)) return newUseOf(original, property);
    const text = JSON.stringify(original.notes ? [original.schema, original.notes] : original.schema);
    const { content, remarks } = entryOf(scalars, text, () => newUseOf(original, property));
    return { content, original, remarks };
  }
  function newUseOf(original: Rendered, property: string): Occurrence {
    const earlier = known.get(original.schema);
    if (earlier && earlier.original.notes === original.notes) return earlier;
    const { description, default: fallback, examples, deprecated, ...schema } = original.schema;
    const body = { schema, notes: original.notes };
    const parts: Occurrence[] = [];
    const outline = mapSubschemas(body, (child, name) => {
      const part = useOf(child, name ?? property);
      parts.push(part);
      return { schema: part.remarks };
    });
    const text = JSON.stringify(outline.schema);
    const key = `${text}${JSON.stringify(outline.notes)}${parts.map(({ content }) => content.id)}`;
    const content = entryOf(contents, key, () => ({
      id: contents.size,
      name: typeNameOf(schema) ?? property,
      body,
      parts,
      length: parts.reduce((sum, part) => sum + part.content.length, text.length),
      uses: 0,
      descriptions: new Set<string | undefined>(),
    }));
    content.descriptions.add(description);
    const remarks = Object.entries({ description, default: fallback, examples, deprecated });
    const use = { content, original, remarks: Object.fromEntries(remarks.filter(([, value]) => value !== undefined)) };
    known.set(original.schema, use);
    return use;
  }
  useOf(root).content.uses = 1;
  return [...contents.values()];
}

/** A description that every use has is said once, in the definition. */
const sharedDescriptionOf = ({ descriptions }: Content): string | undefined =>
  descriptions.size === 1 ? [...descriptions][0] : undefined;

/** Leaves the schema as it is unless `leastSaving` characters would be saved in all. */
export function shareRepeatedTypes(root: Rendered, leastSaving: number): Rendered {
  const contents = listContents(root);
  let saving = 0;
  for (const content of contents.toReversed()) {
    const own = savingOf(content, content.length + (sharedDescriptionOf(content)?.length ?? 0));
    saving += Math.max(own, 0);
    for (const part of content.parts) part.content.uses += own > 0 ? 1 : content.uses;
  }
  if (saving < leastSaving) return root;

  const definitions = new Map<string, Rendered>();
  const taken = new Set(Object.keys(root.schema.$defs ?? {}));
  const keys = new Map<Content, string>();
  const recursive = new Set(Object.values(root.schema.$defs ?? {}));
  function write({ content, original, remarks }: Occurrence): Rendered {
    const key = keys.get(content);
    if (!key || recursive.has(original.schema)) return withParts(original, content);
    const { description, ...others } = remarks;
    return { schema: { ...referenceTo(key), ...(sharedDescriptionOf(content) ? others : remarks) } };
  }
  function withParts(rendered: Rendered, { parts }: Content): Rendered {
    if (parts.length === 0) return rendered;
    const remaining = parts.values();
    return mapSubschemas(rendered, () => write(remaining.next().value as Occurrence));
  }

  for (const content of contents.filter(({ uses }) => uses > 1)) {
    const description = sharedDescriptionOf(content);
    const { schema, notes } = withParts(content.body, content);
    const definition = description ? { description, ...schema } : schema;
    // A type may be too short to be worth moving, now that its parts have been moved.
    if (schema.$ref || savingOf(content, JSON.stringify(definition).length) <= 0) continue;
    const key = unusedKey(content.name, taken);
    taken.add(key);
    keys.set(content, key);
    definitions.set(key, { schema: definition, notes });
  }
  return withDefinitions({ ...root, ...withParts(root, contents.at(-1) as Content) }, definitions);
}
