// Elicitation takes a small part of JSON Schema: one flat object of text, numbers, checkboxes and choices.
// What a form cannot say is put in a field's description, and is checked when the answer comes.
import { quote } from "../errors/messages.js";
import type { JsonSchema } from "../json/schema.js";
import { choicesOf, resolve, typesOf } from "../json/schema-queries.js";
import { isObject } from "../json/values.js";
import { remarked } from "../lowering/edits.js";

const SHOWN = /^(title|description|default|m(in|ax)(imum|Length|Items))$/;
const UNSHOWN_RULE = /^(pattern|format|exclusiveM..imum|multipleOf|contentEncoding)$/;
const SHOWN_FORMAT = /^(email|uri|date|date-time)$/;

function followed({ $ref, ...beside }: JsonSchema, root: JsonSchema): JsonSchema {
  if ($ref) return { ...resolve($ref, root), ...beside };
  // A form has no `null`, so of `T | null` it offers the `T`.
  const [only, ...others] = beside.anyOf?.filter(({ type }) => type !== "null") ?? [];
  return only && others.length === 0 ? { ...beside, anyOf: undefined, ...followed(only, root) } : beside;
}

/** The keywords that say what kind of field this is, or `undefined` if a form has no such kind. */
function fieldKindOf(schema: JsonSchema, root: JsonSchema): JsonSchema | undefined {
  const [type, ...otherTypes] = typesOf(schema).filter((each) => each !== "null");
  if (!type || otherTypes.length > 0 || type === "object") return undefined;
  const choices = choicesOf(schema)?.filter((choice) => choice !== null);
  if (type !== "array") return type === "string" && choices ? { type, enum: choices } : { type };
  const item = schema.items && !schema.prefixItems ? followed(schema.items, root) : {};
  const items = item.items ? undefined : fieldKindOf(item, root);
  return items?.enum && { type, items };
}

function fieldOf(name: string, written: JsonSchema, root: JsonSchema): JsonSchema {
  const schema = followed(written, root);
  const kind = fieldKindOf(schema, root);
  if (!kind) {
    throw new TypeError(
      `A form cannot ask for ${quote(name)}. Its fields are text, numbers, booleans, and one or several of some strings.`,
    );
  }
  const isShown = ([key, value]: [string, unknown]): boolean =>
    value !== null && (SHOWN.test(key) || (key === "format" && SHOWN_FORMAT.test(value as string)));
  const entries = Object.entries(schema);
  const field = { ...kind, ...Object.fromEntries(entries.filter(isShown)) };
  const rules = entries.filter(
    (entry) => !isShown(entry) && (UNSHOWN_RULE.test(entry[0]) || (entry[0] === "enum" && !kind.enum)),
  );
  return rules.length > 0 ? remarked(field, JSON.stringify(Object.fromEntries(rules))) : field;
}

interface Elicitation {
  requestedSchema: JsonSchema;
  /** Gives the value in a client's response, or `undefined` if the user declined or cancelled. */
  read(response: unknown): unknown;
}

/** A type that is no object is asked for as a form's one field. */
export function elicitationFor(root: JsonSchema): Elicitation {
  const schema = followed(root, root);
  const { properties = { value: root }, required = schema.properties ? [] : ["value"] } = schema;
  const fields = Object.entries(properties).map(([name, each]) => [name, fieldOf(name, each, root)]);
  return {
    requestedSchema: { type: "object", properties: Object.fromEntries(fields), required },
    read(response) {
      if (!isObject(response) || response.action !== "accept") return undefined;
      const content = Object(response.content);
      // A missing value is an invalid answer, and must not pass for a refusal to answer.
      return schema.properties ? content : (content.value ?? null);
    },
  };
}
