// Writes a schema as TypeScript, into a graph of types.
import type { TypeNames } from "../../compiled/format.js";
import { entryOf } from "../../json/maps.js";
import type { JsonSchema } from "../../json/schema.js";
import {
  choicesOf,
  definitionName,
  othersOf,
  pointerStep,
  reachedFrom,
  resolve,
  typesOf,
} from "../../json/schema-queries.js";
import { remarksOf, tagsOf } from "./comments.js";
import { type About, nodeFor, noteUses, type Piece, type TypeGraph, TypeNode } from "./graph.js";

/** A list of one fixed length is written as a tuple up to this length. */
const LONGEST_TUPLE = 8;

export const keyText = (key: string): string => (/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));

const joined = (items: (Piece | Piece[])[], separator: string): Piece[] =>
  items.flatMap((item, index) => (index > 0 ? [separator, item] : [item]).flat());

const isTuple = ({ prefixItems, minItems, maxItems = Infinity }: JsonSchema): boolean =>
  prefixItems
    ? maxItems === Infinity || maxItems <= prefixItems.length
    : minItems === maxItems && maxItems <= LONGEST_TUPLE;

/** Gives the schema's comment and its type. Within, `pointer` is where a schema stands, which is how its name is found. */
export function addSchema(graph: TypeGraph, root: JsonSchema, names: TypeNames | undefined, rootHint: string): Piece[] {
  const nameAt = new Map(Object.entries(names ?? {}).flatMap(([name, all]) => all.map((pointer) => [pointer, name])));
  const definitions = new Map<string, TypeNode>();

  function readDefinition(ref: string): TypeNode {
    const [hint, pointer, schema] = [definitionName(ref), ref.slice(1), resolve(ref, root)];
    const name = nameAt.get(pointer) ?? hint;
    const reached = reachedFrom([schema], root);
    if (!reached.has(schema)) return read(schema, pointer, hint, name);
    // A type that contains itself needs its node before it has any text, so its schemas are its key.
    const key = JSON.stringify([ref, ...reached]);
    return entryOf(graph, key, () => {
      const node = Object.assign(new TypeNode(graph.size, hint), { name });
      graph.set(key, node);
      node.pieces = noteUses(joined(alternativesOf(schema, pointer, hint), "|"));
      return node;
    });
  }

  /** One use of a type, after its comment. */
  function use(schema: JsonSchema, pointer: string, hint: string): [about: About, node: TypeNode] {
    const node = read(schema, pointer, hint);
    const definition = schema.$ref ? resolve(schema.$ref, root) : {};
    const own = isTuple(schema) ? { ...schema, minItems: undefined, maxItems: undefined } : schema;
    const tags = [...tagsOf(own), ...tagsOf(definition), ...remarksOf(schema)];
    return [{ about: node, description: schema.description ?? definition.description, tags }, node];
  }

  function listOf(schema: JsonSchema, pointer: string, hint: string): Piece[] {
    const { prefixItems, items = {}, minItems = 0, maxItems = Infinity } = schema;
    const [about, item] = use(items, `${pointer}/items`, hint);
    const hasComment = about.tags.length > 0 || (about.description && !item.name);
    const list: Piece[] = hasComment ? ["Array<", about, item, ">"] : [about, { element: item }, "[]"];
    if (!prefixItems && !isTuple(schema)) return list;
    const places = prefixItems?.slice(0, maxItems) ?? Array<JsonSchema>(maxItems).fill(items);
    const elements = places.map((each, index): Piece[] => {
      const [own, element] = prefixItems ? use(each, `${pointer}/prefixItems/${index}`, hint) : [about, item];
      return index < minItems ? [own, element] : [own, { element }, "?"];
    });
    return ["[", ...joined(maxItems > elements.length ? [...elements, ["...", ...list]] : elements, ","), "]"];
  }

  function objectOf(schema: JsonSchema, pointer: string, hint: string): Piece[] {
    const { properties = {}, required = [] } = schema;
    const others = othersOf(schema);
    const members = Object.entries(properties).map(([key, property]): [About, string, TypeNode] => {
      const [about, node] = use(property, `${pointer}/properties${pointerStep(key)}`, key);
      return [about, `${keyText(key)}${required.includes(key) ? "" : "?"}:`, node];
    });
    if (!others) return members.length > 0 ? ["{", ...joined(members, ";"), "}"] : ["Record<string,never>"];
    const [about, value] = use(others, `${pointer}/additionalProperties`, hint);
    const keys = schema.propertyNames?.enum?.map((key) => JSON.stringify(key)).join("|");
    if (members.length === 0)
      return keys ? [`{[key in ${keys}]?:`, about, value, "}"] : ["Record<string,", about, value, ">"];
    // An index signature has to allow what the named properties hold.
    const held = [...members.map(([, , node]) => node), ...(members.length > required.length ? ["undefined"] : [])];
    const allowed = value.pieces[0] === "unknown" ? [value] : [...new Set([value, ...held])];
    return ["{", ...joined([...members, [about, "[key:string]:", ...joined(allowed, "|")]], ";"), "}"];
  }

  function alternativesOf(schema: JsonSchema, pointer: string, hint: string): Piece[][] {
    const listed =
      schema.anyOf?.map((each, index) => use(each, `${pointer}/anyOf/${index}`, hint)) ??
      choicesOf(schema)?.map((choice) => [JSON.stringify(choice)]);
    if (listed) return listed.length > 0 ? listed : [["never"]];
    const types = schema.type || !schema.properties ? typesOf(schema) : ["object"];
    if (types.length === 0) return [["unknown"]];
    return types.map((type) =>
      type === "object" ? objectOf(schema, pointer, hint) : type === "array" ? listOf(schema, pointer, hint) : [type],
    );
  }

  function read(schema: JsonSchema, pointer: string, hint: string, name = nameAt.get(pointer)): TypeNode {
    if (schema.$ref) return entryOf(definitions, schema.$ref, readDefinition);
    const all = alternativesOf(schema, pointer, hint);
    const others = all.filter((pieces) => pieces.length > 1 || pieces[0] !== "null");
    if (others.length === 0) return nodeFor(graph, ["null"], hint, true);
    // The name of `Order | null` is that of `Order`. Where one type has two names, the first serves for both.
    const main = nodeFor(graph, joined(others, "|"), hint, others.length > 1);
    main.name ??= name;
    return others.length === all.length ? main : nodeFor(graph, [main, "|null"], hint, true);
  }

  return noteUses(use(root, "", rootHint));
}
