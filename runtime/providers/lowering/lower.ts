// Lowering rewrites a tool's parameters into the subset of JSON Schema that a provider takes. Where that changes what the
// model sends, as when a record becomes a list, it also gives a `restore` function that turns the value back.

import { entryOf } from "../../json/maps.js";
import type { JsonSchema, ParametersSchema } from "../../json/schema.js";
import { definitionName, resolve, typesOf } from "../../json/schema-queries.js";
import { lowerArray } from "./arrays.js";
import { remarked } from "./edits.js";
import { boxedText, lowerToJsonText, throughText } from "./json-text.js";
import { demote, normalised } from "./keywords.js";
import { lowerObject } from "./objects.js";
import { bannedRefs, reachedFrom, writtenOut } from "./recursion.js";
import type { Lowered, Lowering, Restore, SchemaDialect } from "./types.js";
import { createUnions } from "./unions.js";

interface LoweredParameters {
  parameters: ParametersSchema;
  /** Absent when the dialect's values are the original's. */
  restore?: Restore;
}

/** Each schema is lowered once for each dialect, since a web server may make its adapter anew for every request. */
const known = /* @__PURE__ */ new WeakMap<ParametersSchema, Map<SchemaDialect, LoweredParameters>>();

/** The result is shared, and shares nodes with the original, so it must not be changed. */
export function lowerParameters(root: ParametersSchema, dialect: SchemaDialect): LoweredParameters {
  const byDialect = entryOf(known, root, () => new Map());
  const followsRefs = dialect.refs !== "inline" && dialect.refs !== "none";
  return entryOf(byDialect, dialect, () => lowerRoot(followsRefs ? root : writtenOut(root), dialect));
}

/** The schema of a result in a dialect. A result is sent as it is, so there is none if the dialect needs another form. */
export function lowerResult(result: JsonSchema, dialect: SchemaDialect): JsonSchema | undefined {
  const { parameters, restore } = lowerParameters(result as ParametersSchema, dialect);
  return restore ? undefined : parameters;
}

function lowerRoot(root: ParametersSchema, dialect: SchemaDialect): LoweredParameters {
  const banned = bannedRefs(root, dialect);
  const definitions = new Map<string, Partial<Lowered>>();
  const sentAsText: JsonSchema[] = [];
  let rewritten = false;
  let openDefinitions = 0;

  const lowering: Lowering = {
    dialect,
    lower(original) {
      const schema = normalised(original);
      const takesAnything = !schema.type && !schema.anyOf && !schema.$ref;
      const lowered =
        banned.has(original) || (takesAnything && dialect.closed) ? asJsonText(schema) : lowerNode(schema);
      return { schema: demote(lowered.schema, dialect), restore: lowered.restore };
    },
    root,
    rewrite(restore) {
      rewritten = true;
      return restore;
    },
  };
  const unions = createUnions(lowering);

  function lowerNode(schema: JsonSchema): Lowered {
    if (schema.$ref) return lowerRef(schema);
    if (schema.anyOf) return unions.lower(schema);
    const types = typesOf(schema);
    if (types.includes("object")) return throughText(lowerObject(schema, lowering));
    return types.includes("array") ? throughText(lowerArray(schema, lowering)) : { schema };
  }

  function lowerRef({ $ref = "", ...siblings }: JsonSchema): Lowered {
    const target = lowerDefinition($ref);
    const restore: Restore | undefined = target.schema
      ? target.restore
      : (value, trail) => (target.restore ? target.restore(value, trail) : value);
    if (dialect.refs === "inline") {
      // Inlining within definitions too could multiply the size at every level.
      const { type } = resolve($ref, root);
      const shown = openDefinitions === 0 && target.schema ? target.schema : { $ref, ...(type && { type }) };
      return { schema: { ...shown, ...siblings }, restore };
    }
    const wrap = dialect.refs === "bare" && Object.keys(siblings).length > 0;
    return { schema: wrap ? { anyOf: [{ $ref }], ...siblings } : { $ref, ...siblings }, restore };
  }

  /** A definition that refers to itself gets its own unfinished entry, which is filled in once it has been lowered. */
  function lowerDefinition(ref: string): Partial<Lowered> {
    let definition = definitions.get(ref);
    if (!definition) {
      definition = {};
      definitions.set(ref, definition);
      openDefinitions++;
      Object.assign(definition, lowering.lower(resolve(ref, root)));
      openDefinitions--;
    }
    return definition;
  }

  function asJsonText(schema: JsonSchema): Lowered {
    sentAsText.push(schema);
    const text = lowerToJsonText(schema, lowering);
    // In the original form, the string "42" is not the number 42.
    return dialect.keepsMeanings ? boxedText(text, lowering) : text;
  }

  const { $defs: _originals, ...body } = root;
  const lowered = lowering.lower(body);
  let { schema } = lowered;
  if (definitions.size > 0) {
    schema.$defs = Object.fromEntries([...definitions].map(([ref, { schema = {} }]) => [definitionName(ref), schema]));
  }
  if (rewritten) unions.settle(schema);

  // JSON text holds the original form, so the model needs the original definitions.
  const needed = reachedFrom(sentAsText, root);
  const originals = Object.entries(root.$defs ?? {}).filter(([, definition]) => needed.has(definition));
  if (originals.length > 0) {
    schema = remarked(schema, `$defs for JSON text: ${JSON.stringify(Object.fromEntries(originals))}`);
  }

  const parameters = (dialect.respell?.(schema) ?? schema) as ParametersSchema;
  return rewritten && lowered.restore ? { parameters, restore: lowered.restore } : { parameters };
}
