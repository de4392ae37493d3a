// Gathers the types of many schemas into one graph, in which a type that several tools use is one node.
import type { TypeNames } from "../../compiled/format.js";
import { entryOf } from "../../json/maps.js";
import type { JsonSchema } from "../../json/schema.js";
import { choicesOf, definitionName, nodesOf, othersOf, resolve, typesOf } from "../../json/schema-queries.js";
import { remarksOf, tagsOf } from "./comments.js";

/** A type's text, with the types within it left as nodes, since whether those get a name is known only at the end. */
export interface TypeNode {
  readonly id: number;
  parts: Part[];
  /** How many other types and tools refer to it. */
  uses: number;
  /** The name that the source gave it. */
  name?: string | undefined;
  /** What to call it if it has no name but turns out to be repeated. */
  hint: string;
  isObject: boolean;
  /** Whether it needs parentheses before `[]`. */
  isUnion: boolean;
  /** The comment of each use. Where they all agree, it is said once, above the type. */
  descriptions: Set<string | undefined>;
}

/** The comment on one use of a type. */
interface About {
  about: TypeNode;
  description: string | undefined;
  rest: string[];
}

/** Text, a comment, a type, or a type that `[]` or `?` follows. */
export type Part = string | About | TypeNode | { element: TypeNode };

export interface TypeGraph {
  /** Adds a schema, and gives its comment and its type. */
  add(root: JsonSchema, names: TypeNames | undefined, hint: string): Part[];
}

export const keyText = (key: string): string => (/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));

const joined = (items: Part[][], separator: string): Part[] =>
  items.flatMap((item, index) => (index > 0 ? [separator, ...item] : item));

/** A list of one fixed length is written as a tuple up to this length. */
const LONGEST_TUPLE = 8;

export function createGraph(): TypeGraph {
  const nodes = new Map<string, TypeNode>();

  const nodesIn = (parts: Part[]): TypeNode[] =>
    parts.flatMap((part) =>
      typeof part === "string" || "about" in part ? [] : "element" in part ? part.element : part,
    );

  function fill(node: TypeNode, parts: Part[]): TypeNode {
    for (const inner of nodesIn(parts)) inner.uses++;
    for (const part of parts)
      if (typeof part === "object" && "about" in part) part.about.descriptions.add(part.description);
    return Object.assign(node, { parts, isObject: parts[0] === "{" });
  }

  const blank = (hint: string, name?: string): TypeNode => ({
    id: nodes.size,
    parts: [],
    uses: 0,
    name,
    hint,
    isObject: false,
    isUnion: false,
    descriptions: new Set(),
  });

  function intern(parts: Part[], hint: string, name?: string, isUnion = false): TypeNode {
    const key = JSON.stringify(parts, (_, part) => (part?.parts ? part.id : part));
    const node = entryOf(nodes, key, () => Object.assign(fill(blank(hint), parts), { isUnion }));
    // Two names for one type are one type, and the first name serves for both.
    node.name ??= name;
    return node;
  }

  function add(root: JsonSchema, names: TypeNames = {}, rootHint: string): Part[] {
    const nameAt = new Map(
      Object.entries(names).flatMap(([name, pointers]) => pointers.map((pointer) => [pointer, name])),
    );
    const definitions = new Map<string, TypeNode>();

    /** A definition that leads back to itself is known by its text, with that of all that it reaches. */
    function definitionOf(ref: string): TypeNode {
      const known = definitions.get(ref);
      if (known) return known;
      const [name, pointer, schema] = [definitionName(ref), ref.slice(1), resolve(ref, root)];
      const refsIn = (each: string): string[] => nodesOf([resolve(each, root)]).flatMap(({ $ref }) => $ref ?? []);
      const reached = new Set(refsIn(ref));
      for (const each of reached) for (const next of refsIn(each)) reached.add(next);
      const own = nameAt.get(pointer) ?? name;
      if (!reached.has(ref)) return entryOf(definitions, ref, () => read(schema, pointer, name, own));
      const key = JSON.stringify([ref, [...reached].sort().map((each) => [each, resolve(each, root)])]);
      const isNew = !nodes.has(key);
      const node = entryOf(nodes, key, () => blank(name, own));
      definitions.set(ref, node);
      return isNew
        ? fill(
            node,
            alternativesOf(schema, pointer, name).flatMap((parts, index) => (index > 0 ? ["|", ...parts] : parts)),
          )
        : node;
    }

    /** One use of a type, after its comment. */
    function use(schema: JsonSchema, pointer: string, hint: string): [about: About, node: TypeNode] {
      const node = read(schema, pointer, hint);
      const [description = schema.$ref && resolve(schema.$ref, root).description] = [schema.description];
      const own = isTuple(schema) ? { ...schema, minItems: undefined, maxItems: undefined } : schema;
      const inherited = schema.$ref ? tagsOf(resolve(schema.$ref, root)) : [];
      return [
        {
          about: node,
          description,
          rest: [...tagsOf(own), ...inherited, ...remarksOf({ ...schema, description: undefined })],
        },
        node,
      ];
    }

    const isTuple = ({ prefixItems, minItems, maxItems = Infinity }: JsonSchema): boolean =>
      prefixItems
        ? maxItems === Infinity || maxItems <= prefixItems.length
        : minItems === maxItems && maxItems <= LONGEST_TUPLE;

    function listParts(schema: JsonSchema, pointer: string, hint: string): Part[] {
      const { prefixItems, items = {}, minItems = 0, maxItems = Infinity } = schema;
      const [about, item] = use(items, `${pointer}/items`, hint);
      const list: Part[] =
        about.rest.length > 0 || (about.description && !item.name)
          ? ["Array<", about, item, ">"]
          : [about, { element: item }, "[]"];
      if (!prefixItems && !isTuple(schema)) return list;
      const elements = (prefixItems?.slice(0, maxItems) ?? Array<JsonSchema>(maxItems).fill(items)).map(
        (each, index): Part[] => {
          const [own, element] = prefixItems ? use(each, `${pointer}/prefixItems/${index}`, hint) : [about, item];
          return index < minItems ? [own, element] : [own, { element }, "?"];
        },
      );
      return ["[", ...joined(maxItems > elements.length ? [...elements, ["...", ...list]] : elements, ","), "]"];
    }

    function objectParts(schema: JsonSchema, pointer: string, hint: string): Part[] {
      const { properties = {}, required = [] } = schema;
      const others = othersOf(schema);
      const values: TypeNode[] = [];
      const members = Object.entries(properties).map(([key, property]): Part[] => {
        const [about, node] = use(
          property,
          `${pointer}/properties/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`,
          key,
        );
        values.push(node);
        return [about, `${keyText(key)}${required.includes(key) ? "" : "?"}:`, node];
      });
      if (!others) return members.length > 0 ? ["{", ...joined(members, ";"), "}"] : ["Record<string,never>"];
      const [about, value] = use(others, `${pointer}/additionalProperties`, hint);
      const keys = schema.propertyNames?.enum?.map((key) => JSON.stringify(key)).join("|");
      if (members.length === 0)
        return keys ? [`{[key in ${keys}]?:`, about, value, "}"] : ["Record<string,", about, value, ">"];
      // An index signature has to allow what the named properties hold.
      const allowed = value.parts[0] === "unknown" ? [value] : [...new Set([value, ...values])];
      const absent = value.parts[0] !== "unknown" && members.length > required.length ? ["|undefined"] : [];
      return [
        "{",
        ...joined(members, ";"),
        ";",
        about,
        "[key:string]:",
        ...joined(
          allowed.map((each) => [each]),
          "|",
        ),
        ...absent,
        "}",
      ];
    }

    function alternativesOf(schema: JsonSchema, pointer: string, hint: string): Part[][] {
      if (schema.anyOf)
        return schema.anyOf.length > 0
          ? schema.anyOf.map((each, index) => use(each, `${pointer}/anyOf/${index}`, hint))
          : [["never"]];
      const choices = choicesOf(schema);
      if (choices) return choices.length > 0 ? choices.map((choice) => [JSON.stringify(choice)]) : [["never"]];
      const types = schema.type || !schema.properties ? typesOf(schema) : ["object"];
      if (types.length === 0) return [["unknown"]];
      return types.map((type) =>
        type === "object"
          ? objectParts(schema, pointer, hint)
          : type === "array"
            ? listParts(schema, pointer, hint)
            : [type],
      );
    }

    function read(schema: JsonSchema, pointer: string, hint: string, name = nameAt.get(pointer)): TypeNode {
      if (schema.$ref) return definitionOf(schema.$ref);
      const all = alternativesOf(schema, pointer, hint);
      const others = all.filter((parts) => parts.length > 1 || parts[0] !== "null");
      // The name of `Order | null` is that of `Order`.
      const main = others.length > 0 ? intern(joined(others, "|"), hint, name, others.length > 1) : undefined;
      if (main && others.length === all.length) return main;
      return intern(main ? [main, "|null"] : ["null"], hint, undefined, true);
    }

    return fill(blank(rootHint), use(root, "", rootHint)).parts;
  }

  return { add };
}
