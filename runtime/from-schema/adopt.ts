// Turns JSON Schema that someone else wrote into the part of it that the decoder and the providers read.

import { findMismatches } from "../decode/conforms.js";
import { quote } from "../errors/messages.js";
import { mayOverlap } from "../json/overlap.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { pointerStep, resolve } from "../json/schema-queries.js";
import { copyJson, getOwn, isRecord, type PlainObject, sameJson } from "../json/values.js";
import { freeName, remarked } from "../lowering/edits.js";
import { type Drop, describeKeyword, dropUnenforced } from "./keywords.js";
import { linkReferences } from "./references.js";
import { respellNode } from "./respell.js";

/** Throws for something that cannot be enforced, given what and where it is. It may let pass what says nothing of keys. */
export type Refuse = (what: string, at: string, isOfValues?: boolean) => void;

/** The keywords that may say which keys an object has. */
const OF_KEYS =
  /Of$|ref$|^(then|else|required|dependentSchemas|dependencies|(pattern|additional)?properties|(prefix)?items)$/i;

const takesNothing = (written: unknown): boolean =>
  written === false || (isRecord(written) && (written.not === true || sameJson(written.not, {})));

/**
 * With `refuse`, the result is enforced in full. Without it, what cannot be enforced moves into the description.
 * A remote server's objects are open unless they say otherwise, so the result takes all that the original does.
 */
export function adoptParameters(written: unknown, refuse?: Refuse, isRemote = false): ParametersSchema {
  const places = linkReferences(copyJson(written));
  const names = new Map<string, string>();
  const $defs: Record<string, JsonSchema> = Object.create(null);
  /** These follow references, so they wait until every definition is ready. */
  const lastChecks: (() => void)[] = [];

  const isNever = (node: unknown): boolean =>
    takesNothing(node) || (isRecord(node) && takesNothing(places.get(node.$ref as string)));

  function define(pointer: string): string {
    let name = names.get(pointer);
    if (name === undefined) {
      const stem = pointer === "#" ? "Root" : pointer.replace(/.*\//s, "").replace(/[^\w.-]|^$/g, "_");
      name = freeName(stem, (taken) => taken in $defs);
      names.set(pointer, name);
      $defs[name] = {};
      $defs[name] = adopt(places.get(pointer), pointer);
    }
    return `#/$defs/${name}`;
  }

  function adoptUnion(schema: PlainObject, keyword: string, at: string): void {
    const anyOf = (schema[keyword] as unknown[]).flatMap((branch, index) =>
      isNever(branch) ? [] : [adopt(branch, `${at}/${keyword}/${index}`)],
    );
    delete schema[keyword];
    if (anyOf.length > 0) schema.anyOf = anyOf;
    else refuse?.("a union that takes nothing", at);
    // If no value fits two branches, `oneOf` means no more than `anyOf`.
    const typed = anyOf.map((branch) => ({ type: (schema as JsonSchema).type, ...branch }) as JsonSchema);
    const overlaps = (a: JsonSchema, index: number): boolean =>
      typed.slice(0, index).some((b) => mayOverlap(a, b, { $defs }));
    if (keyword !== "oneOf") return;
    lastChecks.push(() => {
      if (typed.some(overlaps)) schema["x-exactlyOne"] = true;
    });
  }

  function adoptArray(schema: PlainObject, at: string): void {
    const prefix = schema.prefixItems as unknown[] | undefined;
    if (prefix) schema.prefixItems = prefix.map((item, index) => adopt(item, `${at}/prefixItems/${index}`));
    if (isNever(schema.items)) {
      schema.maxItems = Math.min((schema.maxItems as number) ?? Infinity, prefix?.length ?? 0);
      delete schema.items;
    } else if (schema.items) schema.items = adopt(schema.items, `${at}/items`);
  }

  function adoptObject(schema: PlainObject, at: string, drop: Drop, isOpen: boolean): void {
    const others = schema.additionalProperties;
    if (isRecord(others)) schema.additionalProperties = !isNever(others) && adopt(others, `${at}/additionalProperties`);
    if (isOpen && schema.properties) schema.additionalProperties ??= true;
    const isClosed = !(schema.additionalProperties ?? !schema.properties);
    if (schema.properties) {
      // A closed object forbids a key by leaving it out.
      const kept = Object.entries(schema.properties).filter(([, property]) => !(isClosed && isNever(property)));
      schema.properties = Object.fromEntries(
        kept.map(([key, property]) => [key, adopt(property, `${at}/properties${pointerStep(key)}`)]),
      );
    }
    const { properties = {}, required = [] } = schema as JsonSchema;
    const undeclared = required.find((key) => isClosed && !getOwn(properties, key));
    if (undeclared !== undefined) drop("required", `the required key ${quote(undeclared)}, which is not a property,`);
    if (schema.propertyNames === undefined) return;
    const keySchema = adopt(schema.propertyNames, `${at}/propertyNames`);
    schema.propertyNames = keySchema;
    const breaks = (key: string): boolean => findMismatches({ ...keySchema, $defs }, key).length > 0;
    const named = [...Object.keys(properties), ...required];
    lastChecks.push(() => named.some(breaks) && refuse?.('"propertyNames" that a named key breaks', at));
  }

  function adopt(node: unknown, at: string, isRoot = false): JsonSchema {
    if (!isRecord(node) || isNever(node)) {
      if (node !== true) refuse?.(`the schema ${quote(node)}`, at);
      return {};
    }
    const schema = respellNode(node, !isRemote);
    const dropped: PlainObject = Object.create(null);
    const drop: Drop = (keyword, what = describeKeyword(keyword, schema[keyword])) => {
      if (!Object.hasOwn(schema, keyword)) return;
      refuse?.(what, at, !OF_KEYS.test(keyword) || /^(string|number|integer)$/.test(`${schema.type}`));
      dropped[keyword] = schema[keyword];
      delete schema[keyword];
    };
    // `{ title: { type: "string" } }` is a list of properties, which would otherwise pass for a schema of anything.
    if (isRoot && !schema.properties)
      for (const key of ["title", "description"])
        if (isRecord(schema[key])) drop(key, `${quote(key)} outside "properties"`);
    if (typeof schema.description !== "string") delete schema.description;
    if (!isRoot) delete schema.$schema;
    else {
      const notObject = ["anyOf", "oneOf", "enum", "const", ...(schema.type === "object" ? [] : ["type"])];
      for (const keyword of notObject) drop(keyword, "a root that is not a plain object");
    }
    dropUnenforced(schema, places, isRemote, drop);

    const { $ref, ...beside } = schema as JsonSchema;
    // Providers need the root's properties in place.
    if ($ref && isRoot) return { ...adopt(places.get($ref), $ref, true), ...beside };
    if ($ref) schema.$ref = define($ref);
    for (const keyword of ["anyOf", "oneOf"].filter((each) => schema[each])) adoptUnion(schema, keyword, at);
    adoptArray(schema, at);
    // What was dropped, such as `patternProperties`, may have allowed more keys.
    const hasDropped = Object.keys(dropped).length > 0;
    adoptObject(schema, at, drop, isRemote || (hasDropped && !refuse));
    return hasDropped ? remarked(schema, quote(dropped)) : schema;
  }

  const root = adopt(places.get("#"), "#", true);
  if (refuse) for (const check of lastChecks) check();
  return copyJson({
    ...root,
    type: "object",
    properties: root.properties ?? {},
    ...(!root.properties && { additionalProperties: root.additionalProperties ?? true }),
    ...(names.size > 0 && { $defs }),
  });
}

/** Adopts a remote server's schema. One that is not JSON, or is nested too deeply to read, takes any object. */
export function adoptRemote(written: unknown): ParametersSchema {
  try {
    return adoptParameters(written, undefined, true);
  } catch {
    return adoptParameters({});
  }
}

/** Adopts the schema of a result, which need not be an object. */
export function adoptResult(written: PlainObject, adoptRoot = adoptRemote): JsonSchema {
  if (written.type === "object" && (written.properties || !(written.anyOf || written.oneOf))) return adoptRoot(written);
  // Only a plain object can be adopted, so any other is read as an object's property. The id keeps its references its own.
  const holder = adoptRoot({ type: "object", properties: { result: { $id: "result", ...written } } });
  const { result: held = {} } = holder.properties;
  const root = held.$ref && !held.description ? resolve(held.$ref, holder) : held;
  return { ...root, ...(holder.$defs && { $defs: holder.$defs }) };
}
