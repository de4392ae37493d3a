// Turns a schema and its notes into nodes of one shape, which the decoder reads faster than the schema itself.
import type { Notes, WireClass } from "../compiled.js";
import type { Json, JsonSchema } from "../json-schema.js";
import { getOwn } from "../values.js";
import { ANY, KINDS, SIMPLE } from "./kinds.js";
import { type Rule, rulesOf } from "./rules.js";

export interface Field {
  key: string;
  index: number;
  node: Node;
  required: boolean;
  /** The default that the decoder supplies. */
  fallback: Json | undefined;
}

/** The branches of a union, sorted so that most values leave only one to try. */
export interface UnionIndex {
  branches: Node[];
  byKind: Node[][];
  /** The property that tells the object branches apart, with every value that it may have. */
  tag?: { key: string; node: Node; branches: Map<unknown, Node[]> };
}

export class Node {
  kinds = ANY;
  /** The kinds of value that need no further check and arrive as they are. */
  plain = 0;
  rules: Rule[] = [];
  /** Each allowed value, with what the function receives for it. */
  choices: Map<unknown, unknown> | undefined;
  /** Other spellings of the choices, each with the choice that it means. */
  spellings: [spelling: unknown, choice: unknown][] = [];
  revive: ((value: never) => unknown) | undefined;

  prefix: Node[] = [];
  items: Node = this;

  fields: Field[] = [];
  fieldsByKey: Map<string, Field> | undefined;
  /** How many fields are required. */
  required = 0;
  defaulted: Field[] = [];
  /** The function receives the fields as separate arguments, so a list of them is made in place of an object. */
  listed = false;
  /** What other keys may hold: none are allowed without it. */
  others: Node | undefined = this;
  otherKeys: Node | undefined;

  anyOf: Node[] | undefined;
  union: UnionIndex | undefined;
  /** Reached through `$ref`, so the branches of a union may meet here. */
  shared = false;
}

const REVIVERS: Record<WireClass, (value: never) => unknown> = {
  // V8 misreads a long fraction that starts with zeros.
  Date: (text: string) => new Date(text.toUpperCase().replace(/(\.\d{3})\d+/, "$1")),
  bigint: BigInt,
  URL: (text: string) => new URL(text),
  Uint8Array(text: string) {
    const binary = atob(text);
    return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  },
  Set: (items: unknown[]) => new Set(items),
  Map: (value: object) => new Map(Array.isArray(value) ? value : Object.entries(value)),
};

/** `fill` names the root properties whose defaults are supplied. Without it, all are. */
export function prepare(root: JsonSchema, rootNotes: Notes = {}, fill?: string[]): Node {
  const shared = new Map<string, Node>();
  const anything = new Node();
  anything.plain = SIMPLE;

  function follow({ $ref = "", $defs, description, default: _, ...siblings }: JsonSchema): Node {
    const id = $ref + JSON.stringify(siblings);
    let node = shared.get(id);
    if (!node) {
      const name = $ref.slice("#/$defs/".length);
      node = new Node();
      node.shared = true;
      shared.set(id, node);
      build({ ...getOwn(root.$defs, name), ...siblings }, getOwn(rootNotes.$defs, name), node);
    }
    return node;
  }

  function build(schema: JsonSchema | undefined, notes: Notes = {}, into?: Node, filled?: string[]): Node {
    if (!schema) return anything;
    if (schema.$ref && !into) return follow(schema);
    const node = into ?? new Node();
    if (schema.$ref || schema.anyOf) {
      const { anyOf = [{}], ...siblings } = schema;
      node.anyOf = anyOf.map((branch, index) =>
        build({ ...siblings, ...branch }, { as: notes.as, ...notes.anyOf?.[index] }),
      );
      return node;
    }

    const { type, properties, required, additionalProperties = !properties } = schema;
    if (type) node.kinds = [type].flat().reduce((kinds, name) => kinds | KINDS[name], 0);
    node.rules = rulesOf(schema, notes.as);
    node.revive = notes.as && REVIVERS[notes.as];
    const choices = schema.const === undefined ? schema.enum : [schema.const];
    node.choices = choices && new Map();
    choices?.forEach((choice, index) => {
      const member = notes.members?.[index] ?? choice;
      node.choices?.set(choice, member);
      node.spellings.push([notes.names?.[index] ?? member, choice]);
    });
    if (!choices && !node.revive) node.plain = node.rules.reduce((plain, rule) => plain & ~rule.kinds, node.kinds);
    node.plain &= SIMPLE;

    node.prefix = schema.prefixItems?.map((item, index) => build(item, notes.prefixItems?.[index])) ?? [];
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
          index,
          node: property ? build(property, getOwn(notes.properties, key)) : (node.others ?? anything),
          required: needed.has(key),
          fallback: filled?.includes(key) === false ? undefined : property?.default,
        };
      });
      node.fieldsByKey = new Map(node.fields.map((field) => [field.key, field]));
      node.required = needed.size;
      // Left out, a field such as `constructor` would be inherited instead.
      node.defaulted = node.fields.filter((field) => field.fallback !== undefined || field.key in {});
    }
    return node;
  }

  return build(root, rootNotes, undefined, fill);
}
