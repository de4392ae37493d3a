// Turns a schema and its notes into nodes, the form that the decoder reads.
import type { Notes, WireClass } from "../compiled/format.js";
import type { JsonSchema } from "../json/schema.js";
import { choicesOf, definitionName } from "../json/schema-queries.js";
import { getOwn } from "../json/values.js";
import { visitArray, visitObject } from "./containers.js";
import { ANY, ARRAY, CONTAINER, KINDS, STRING } from "./kinds.js";
import { NONE, Node } from "./node.js";
import { rulesOf } from "./rules.js";
import { visitSimple } from "./simple.js";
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

/** Takes any JSON value. */
export const ANYTHING: Node = /* @__PURE__ */ new Node(visitArray, ANY);

/** A remote tool's root has this note, since its server alone decides what its strings may hold. */
export type RootNotes = Notes & { takesGarbled?: true };

/** `fill` names the root properties whose defaults are supplied. Without it, all are. */
export const prepare = (root: JsonSchema, notes?: RootNotes, fill?: string[]): Node =>
  preparerFor(root, notes)(root, notes, fill);

/** Gives a function that prepares any part of `root`. The parts share one node for each definition. */
export function preparerFor(root: JsonSchema, rootNotes: RootNotes = {}): typeof prepare {
  const shared = new Map<string, Node>();

  function follow({ $ref = "", $defs, description, default: _, ...siblings }: JsonSchema): Node {
    const id = $ref + JSON.stringify(siblings);
    let node = shared.get(id);
    if (!node) {
      const name = definitionName($ref);
      node = new Node(visitUnion);
      node.shared = true;
      shared.set(id, node);
      build({ ...getOwn(root.$defs, name), ...siblings }, getOwn(rootNotes.$defs, name), undefined, node);
    }
    return node;
  }

  function build(schema: JsonSchema | undefined, notes: RootNotes = {}, filled?: string[], into?: Node): Node {
    if (!schema) return ANYTHING;
    if (schema.$ref && !into) return follow(schema);
    // The visitor is replaced below, unless this is a union.
    const node = into ?? new Node(visitUnion);
    if (schema.$ref || schema.anyOf) {
      const { anyOf = [{}], "x-exactlyOne": exactlyOne, ...siblings } = schema;
      node.exactlyOne = exactlyOne;
      node.anyOf = anyOf.map((branch, index) =>
        build({ ...siblings, ...branch }, { as: notes.as, ...notes.anyOf?.[index] }),
      );
      return node;
    }

    const { type, properties, required, additionalProperties = !properties } = schema;
    if (type) node.kinds = [type].flat().reduce((kinds, name) => kinds | KINDS[name], 0);
    node.rules = rulesOf(schema, notes.as, node);
    for (const { kinds, test } of node.rules) if (test) node.tested |= kinds;
    node.takesGarbled = notes.takesGarbled;
    node.as = notes.as;
    node.revive = notes.as && REVIVERS[notes.as];
    const choices = choicesOf(schema);
    if (choices) {
      const members = choices.map((choice, index) => notes.members?.[index] ?? choice);
      node.choices = new Map(choices.map((choice, index) => [choice, members[index]]));
      node.spellings = choices.map((choice, index) => [notes.names?.[index] ?? members[index], choice]);
    } else if (!node.revive) {
      // Where a container would do as well, a string has to be looked at: it may be one that was sent as text.
      node.plain = node.kinds & ~node.tested & ~(node.kinds & CONTAINER && node.kinds !== ANY ? STRING : 0);
    }
    node.visit = choices || !(node.kinds & CONTAINER) ? visitSimple : node.kinds & ARRAY ? visitArray : visitObject;

    node.prefix = schema.prefixItems?.map((item, index) => build(item, notes.prefixItems?.[index])) ?? NONE;
    node.items = build(schema.items, notes.items);

    node.others = additionalProperties
      ? build(additionalProperties === true ? undefined : additionalProperties, notes.additionalProperties)
      : undefined;
    node.otherKeys = schema.propertyNames && build({ type: "string", ...schema.propertyNames });
    if (properties || required) {
      const needed = new Set(required);
      node.fields = [...new Set([...Object.keys(properties ?? {}), ...needed])].map((key, index) => {
        const property = getOwn(properties, key);
        return {
          key,
          node: property ? build(property, getOwn(notes.properties, key)) : (node.others ?? ANYTHING),
          next: undefined,
          index,
          required: needed.has(key),
          fallback: filled?.includes(key) === false ? undefined : property?.default,
        };
      });
      node.fieldsByKey = new Map();
      for (const field of node.fields) {
        field.next = node.fields[field.index + 1];
        node.fieldsByKey.set(field.key, field);
      }
      node.required = needed.size;
      // A missing field named `constructor` is set to undefined, or the function would read the inherited one.
      node.defaulted = node.fields.filter((field) => field.fallback !== undefined || field.key in {});
    }
    return node;
  }

  return build;
}
