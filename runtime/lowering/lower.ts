// Lowering rewrites a tool's parameters into the subset of JSON Schema that a provider takes. Where that changes what the
// model sends, as when a record becomes a list, it also gives a `restore` function that turns the value back.

import { entryOf } from "../json/maps.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { definitionName, reachedFrom, resolve, typesOf } from "../json/schema-queries.js";
import { lowerArray } from "./arrays.js";
import { demote, normalised, remarkedWith } from "./edits.js";
import { lowerToJsonText, throughText } from "./json-text.js";
import { lowerObject } from "./objects.js";
import { bannedRefs, writtenOut } from "./recursion.js";
import { unchanged } from "./trail.js";
import type { Lowered, Lowering, Restore, SchemaDialect } from "./types.js";
import { createUnions } from "./unions.js";

interface LoweredParameters {
  parameters: ParametersSchema;
  /** Absent when the dialect's values are the original's. */
  restore: Restore | undefined;
}

/** Each schema is lowered once for each dialect, since a web server may make its adapter anew for every request. */
const known = /* @__PURE__ */ new WeakMap<SchemaDialect, WeakMap<ParametersSchema, LoweredParameters>>();

/** The result is shared, and shares nodes with the original, so it must not be changed. */
export function lowerParameters(root: ParametersSchema, dialect: SchemaDialect): LoweredParameters {
  const byRoot = entryOf(known, dialect, () => new WeakMap());
  const followsRefs = dialect.refs !== "inline" && dialect.refs !== "none";
  return entryOf(byRoot, root, () => lowerRoot(followsRefs ? root : writtenOut(root), dialect));
}

/** The schema of a result in a dialect. A result is sent as it is, so there is none if the dialect needs another form. */
export function lowerResult(result: JsonSchema, dialect: SchemaDialect): JsonSchema | undefined {
  const { parameters, restore } = lowerParameters(result as ParametersSchema, dialect);
  return restore ? undefined : parameters;
}

/**
 * A recursive reference is met before its definition has been lowered, so nobody knows yet if its values will differ.
 * They are first taken not to. If any in the schema then do, it is lowered again with `loopsDiffer`.
 */
function lowerRoot(root: ParametersSchema, dialect: SchemaDialect, loopsDiffer = false): LoweredParameters {
  const banned = bannedRefs(root, dialect);
  const definitions = new Map<string, Partial<Lowered>>();
  const sentAsText: JsonSchema[] = [];
  const lowering: Lowering = { dialect, root, lower };
  const unions = createUnions(lowering);
  let hasLoop = false;
  let openDefinitions = 0;

  function lower(original: JsonSchema): Lowered {
    const node = normalised(original);
    const needsText = banned.has(original) || (dialect.closed && !node.type && !node.anyOf && !node.$ref);
    if (needsText) sentAsText.push(node);
    const { schema, restore } = needsText ? lowerToJsonText(node, dialect) : lowerNode(node);
    return { schema: demote(schema, dialect), restore };
  }

  function lowerNode(schema: JsonSchema): Lowered {
    if (schema.$ref) return lowerRef(schema);
    if (schema.anyOf) return unions.lower(schema);
    const types = typesOf(schema);
    if (types.includes("object")) return throughText(lowerObject(schema, lowering));
    return types.includes("array") ? throughText(lowerArray(schema, lowering)) : { schema };
  }

  function lowerRef({ $ref = "", ...siblings }: JsonSchema): Lowered {
    const target = lowerDefinition($ref);
    hasLoop ||= !target.schema;
    const restoreLater: Restore = (value, trail) => (target.restore ?? unchanged)(value, trail);
    const restore = !target.schema && loopsDiffer ? restoreLater : target.restore;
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
      Object.assign(definition, lower(resolve(ref, root)));
      openDefinitions--;
    }
    return definition;
  }

  const { $defs, ...body } = root;
  let { schema, restore } = lower(body);
  if (restore && hasLoop && !loopsDiffer) return lowerRoot(root, dialect, true);
  if (definitions.size > 0) {
    schema.$defs = Object.fromEntries([...definitions].map(([ref, { schema = {} }]) => [definitionName(ref), schema]));
  }
  if (restore) unions.settle(schema);

  if ($defs) {
    // JSON text holds the original form, so the model needs the original definitions.
    const needed = reachedFrom(sentAsText, root);
    const originals = Object.entries($defs).filter(([, definition]) => needed.has(definition));
    if (originals.length > 0) schema = remarkedWith(schema, [["$defs for JSON text", Object.fromEntries(originals)]]);
  }
  return { parameters: (dialect.respell?.(schema) ?? schema) as ParametersSchema, restore };
}
