// Turns a schema and its notes into nodes, the form that the decoder reads.
import type { Codec } from "../compiled/codec.js";
import type { Notes, WireClass } from "../compiled/format.js";
import type { JsonSchema } from "../json/schema.js";
import { choicesOf, definitionName } from "../json/schema-queries.js";
import { getOwn } from "../json/values.js";
import { visitValue } from "./containers.js";
import { ANY, KINDS } from "./kinds.js";
import { rulesOf } from "./rules.js";
import type { Node } from "./types.js";
import { visitUnion } from "./union.js";

const REVIVERS: Record<WireClass, (value: never) => unknown> = {
  // V8 misreads a long fraction that starts with zeros.
  Date: (text: string) => new Date(text.toUpperCase().replace(/(\.\d{3})\d+/, "$1")),
  bigint: BigInt,
  URL: (text: string) => new URL(text),
  Uint8Array(text: string) {
    const binary = atob(text);
    return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  },
  // Only a program that has `Buffer` can declare a parameter of that type.
  Buffer: (text: string) => Buffer.from(text, "base64"),
  Set: (items: unknown[]) => new Set(items),
  Map: (value: object) => new Map(Array.isArray(value) ? value : Object.entries(value)),
};

/** A node that takes any JSON value, until more is said. */
const blankNode = (others: Node): Node => ({
  visit: visitValue,
  kinds: ANY,
  rules: [],
  spellings: [],
  prefix: [],
  items: others,
  fields: new Map(),
  required: [],
  defaulted: [],
  others,
});

/** Notes about a whole schema that someone else checks again. */
export interface RootNotes extends Notes {
  /** A remote tool's server alone decides what its strings may hold. */
  takesGarbled?: true;
  /** Bounds and patterns are left to an `input`, which may trim a text first, and may have messages of its own. */
  shapeOnly?: true;
}

export const prepare = (root: JsonSchema, notes?: RootNotes, codecs?: readonly Codec[]): Node =>
  preparerFor(root, notes, codecs)(root, notes);

/** Gives a function that prepares any part of `root`. The parts share one node for each definition. */
export function preparerFor(
  root: JsonSchema,
  rootNotes: RootNotes = {},
  codecs: readonly Codec[] = [],
): (schema: JsonSchema, notes?: RootNotes) => Node {
  const shared = new Map<string, Node>();
  const anything = {} as Node;
  Object.assign(anything, blankNode(anything));

  function follow({ $ref = "", $defs, description, default: _, ...siblings }: JsonSchema, codec?: number): Node {
    const id = $ref + JSON.stringify(siblings) + codec;
    let node = shared.get(id);
    if (!node) {
      const name = definitionName($ref);
      node = blankNode(anything);
      node.shared = true;
      shared.set(id, node);
      build({ ...getOwn(root.$defs, name), ...siblings }, { codec, ...getOwn(rootNotes.$defs, name) }, node);
    }
    return node;
  }

  function build(schema: JsonSchema | undefined, notes: RootNotes = {}, into?: Node): Node {
    if (!schema) return anything;
    if (schema.$ref && !into) return follow(schema, notes.codec);
    const node = into ?? blankNode(anything);
    if (schema.$ref || schema.anyOf) {
      const { anyOf = [{}], "x-exactlyOne": exactlyOne, ...siblings } = schema;
      node.visit = visitUnion;
      node.exactlyOne = exactlyOne;
      node.anyOf = anyOf.map((branch, index) =>
        build({ ...siblings, ...branch }, { as: notes.as, codec: notes.codec, ...notes.anyOf?.[index] }),
      );
      return node;
    }

    const { type, properties, required, additionalProperties = !properties } = schema;
    const { as, members, names } = notes;
    const choices = choicesOf(schema);
    if (type) node.kinds = [type].flat().reduce((kinds, name) => kinds | KINDS[name], 0);
    if (!rootNotes.shapeOnly) node.rules = rulesOf(schema, as);
    node.takesGarbled = notes.takesGarbled;
    node.as = as;
    node.revive = as ? REVIVERS[as] : members && choices && ((choice) => members[choices.indexOf(choice)] ?? choice);
    const codec = codecs[notes.codec as number];
    if (codec) {
      const { revive } = node;
      node.revive = (json) => codec.decode?.((revive ? revive(json) : json) as never);
      node.hasCodec = true;
    }
    node.choices = choices && new Set(choices);
    node.spellings = choices?.map((choice, index) => [names?.[index] ?? members?.[index] ?? choice, choice]) ?? [];

    node.prefix = schema.prefixItems?.map((item, index) => build(item, notes.prefixItems?.[index])) ?? [];
    node.items = build(schema.items, notes.items);

    node.others = additionalProperties
      ? build(additionalProperties === true ? undefined : additionalProperties, notes.additionalProperties)
      : undefined;
    node.otherKeys = schema.propertyNames && build({ type: "string", ...schema.propertyNames });
    const needed = new Set(required);
    for (const key of new Set([...Object.keys(properties ?? {}), ...needed])) {
      const property = getOwn(properties, key);
      const own = property ? build(property, getOwn(notes.properties, key)) : (node.others ?? anything);
      const field = { key, node: own, required: needed.has(key), fallback: property?.default };
      node.fields.set(key, field);
      if (field.required) node.required.push(key);
      else if (field.fallback !== undefined || key in {}) node.defaulted.push(field);
    }
    return node;
  }

  return build;
}
