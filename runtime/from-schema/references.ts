import { pointerStep } from "../json/schema-queries.js";
import { isObject, type PlainObject } from "../json/values.js";

/** Every part of a schema document, by its JSON Pointer, such as "#/properties/a". */
export type Places = Map<string, unknown>;

/** A `%` that starts no escape is taken as written. */
const percentDecoded = (text: string): string => text.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);

/** Lists a document's parts, and rewrites each local `$ref` in place as a key of that list, however it was spelled. */
export function linkReferences(document: unknown): Places {
  const places: Places = new Map();
  /** The pointer of each `$id` and anchor. An anchor's name comes after the pointer of the schema that it belongs to. */
  const named = new Map<string, string>();
  const referrers: [node: PlainObject, base: string][] = [];

  function visit(node: unknown, at: string, outerBase: string): void {
    places.set(at, node);
    if (!isObject(node)) return;
    // Draft-04 writes `id`. Below the root that is more likely a property of some example.
    const id =
      node.$id ?? (at === "#" || (typeof node.id === "string" && node.id.startsWith("#")) ? node.id : undefined);
    const [uri, idAnchor] = typeof id === "string" ? id.split("#") : [];
    const base = uri ? at : outerBase;
    const anchor = node.$anchor ?? idAnchor;
    if (uri) named.set(uri, at);
    if (typeof anchor === "string" && anchor) named.set(`${base} ${anchor}`, at);
    if (typeof node.$ref === "string") referrers.push([node, base]);
    for (const [key, child] of Object.entries(node)) visit(child, at + pointerStep(key), base);
  }

  visit(document, "#", "#");
  for (const [node, ownBase] of referrers) {
    const [uri, fragment = ""] = (node.$ref as string).split("#");
    const base = uri ? named.get(uri) : ownBase;
    const pointer = named.get(`${base} ${fragment}`) ?? base + percentDecoded(fragment);
    if (places.has(pointer)) node.$ref = pointer;
  }
  return places;
}

/** Whether a reference leads back to itself without going into a property or an item, so that it defines nothing. */
export function isCircular(pointer: string, places: Places): boolean {
  const reached = new Set([places.get(pointer)]);
  for (const node of reached) {
    if (!isObject(node)) continue;
    if (node.$ref === pointer) return true;
    for (const next of [places.get(node.$ref as string), node.anyOf, node.oneOf, node.allOf].flat()) reached.add(next);
  }
  return false;
}
