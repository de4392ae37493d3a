// Random schemas, edits and respellings of them, and values that have a fair chance of fitting.
import type { Random } from "../../../bench/model/random.js";

const KEYS = ["a", "b", "c", "kind", "description", "x y"];
const STRINGS = ["", "a", "b", "ab", "abc", "b1", "12345", "😀", "ann@example.com", "2030-01-31"];
const NUMBERS = [-3, -1, -0.5, 0, 0.5, 1, 2, 2.5, 3, 4, 6, 12, 100];
const SCALARS = [...STRINGS.slice(0, 4), 0, 1, 2.5, true, false, null];
const BOUNDS = [-1, 0, 0.5, 1, 2, 3, 6];
const SIZES = [0, 1, 2, 3];

const KEYWORDS = {
  string: {
    minLength: SIZES,
    maxLength: SIZES,
    pattern: ["^a", "^[a-z]+$", "\\d"],
    format: ["email", "date"],
  },
  number: {
    minimum: BOUNDS,
    maximum: BOUNDS,
    exclusiveMinimum: BOUNDS,
    exclusiveMaximum: BOUNDS,
    multipleOf: [0.5, 1, 2, 3, 6],
  },
  array: { minItems: SIZES, maxItems: SIZES, uniqueItems: [true, false] },
  object: { propertyNames: [{ maxLength: 1 }, { pattern: "^[a-z]+$" }] },
};
/** Keywords that the decoder does not enforce, so that only Ajv can judge them. */
const FOREIGN = {
  minProperties: [1, 2],
  maxProperties: [1, 2],
  not: [{ type: "string" }, { const: 1 }, { required: ["a"] }],
  patternProperties: [{ "^[a-c]$": { type: "string" } }, { "^z": {} }],
  dependentRequired: [{ a: ["b"] }, { b: ["c"] }],
  contains: [{ type: "string" }, { const: 1 }],
  allOf: [
    [{ minimum: 1 }, { maxLength: 1 }],
    [{ required: ["a"] }, { type: ["object", "string"] }],
  ],
};

const typesOf = (schema) => [schema.type ?? []].flat().map((type) => (type === "integer" ? "number" : type));

/** The schemas under a root, less those that only say which keys or items are forbidden. */
function nodesOf(schema) {
  const { properties = {}, $defs = {}, anyOf = [], oneOf = [], prefixItems = [], items, additionalProperties } = schema;
  const below = [properties, $defs, anyOf, oneOf, prefixItems, [items, additionalProperties]].flatMap(Object.values);
  return [schema, ...below.filter((each) => typeof each === "object").flatMap(nodesOf)];
}

/** Such a definition means nothing, and Ajv overflows its stack on it. */
const refersToItself = ({ $ref, anyOf = [], oneOf = [] }) => $ref || [...anyOf, ...oneOf].some(refersToItself);

export function createGenerator(random: Random) {
  const { pick, chance, between, sample } = random;
  const times = (least, most, make) => Array.from({ length: between(least, most) }, make);

  function constrain(schema, table = KEYWORDS[pick([...typesOf(schema), ...typesOf(schema), "string"])]) {
    const keyword = table && pick(Object.keys(table));
    if (keyword && (schema.type || table === FOREIGN)) schema[keyword] = structuredClone(pick(table[keyword]));
    return schema;
  }

  function object(depth, tag?) {
    const keys = sample(KEYS, between(0, 3));
    const properties = Object.fromEntries(keys.map((key) => [key, schema(depth - 1)]));
    const required = keys.filter(() => chance(40));
    const others = pick([undefined, undefined, false, false, true, schema(0)]);
    return {
      type: "object",
      properties: tag ? { ...properties, tag: { const: tag } } : properties,
      required: tag ? [...required, "tag"] : required,
      ...(others !== undefined && { additionalProperties: others }),
    };
  }

  function schema(depth) {
    const leaves = [
      () => ({ type: pick(["string", "number", "integer", "boolean"]) }),
      () => constrain({ type: pick(["string", "number", "integer"]) }),
      () => constrain({ type: sample(["string", "integer", "null", "boolean"], 2) }),
      () => ({ enum: sample(SCALARS, between(1, 3)) }),
      () => pick([{}, { const: pick(SCALARS) }, { $ref: "#/$defs/Node" }]),
    ];
    const union = pick(["anyOf", "anyOf", "oneOf"]);
    const containers = [
      () => object(depth),
      () => ({ type: "array", items: schema(depth - 1) }),
      () => ({ type: "array", prefixItems: times(1, 2, () => schema(0)), items: chance(50) && schema(0) }),
      () => ({ type: "object", additionalProperties: schema(depth - 1) }),
      () => ({ [union]: times(2, 3, () => schema(depth - 1)) }),
      () => ({ [union]: sample(["p", "q", "r"], 2).map((tag) => object(depth, tag)) }),
    ];
    return pick(depth > 0 && chance(60) ? containers : leaves)();
  }

  function root() {
    const Node = { type: "object", properties: { a: schema(1), next: { $ref: "#/$defs/Node" } } };
    const { properties, ...rest } = object(3);
    return { ...rest, properties: { ...properties, v: schema(2) }, $defs: { Node } };
  }

  function replace(node, replacement) {
    for (const key of Object.keys(node)) delete node[key];
    Object.assign(node, replacement);
  }

  const EDITS = [
    (node) => constrain(node),
    (node) => constrain(node),
    (node) => chance(40) && constrain(node, FOREIGN),
    (node) => delete node[pick(Object.keys(node).filter((key) => !/^(type|\$defs)$/.test(key)))],
    (node) => node.properties && Object.assign(node.properties, { [pick(KEYS)]: schema(1) }),
    (node) => {
      const key = pick(KEYS);
      delete node.properties?.[key];
      if (node.required) node.required = node.required.filter((each) => each !== key);
    },
    (node) =>
      node.properties && Object.assign(node, { required: Object.keys(node.properties).filter(() => chance(40)) }),
    (node) => node.type === "object" && Object.assign(node, { additionalProperties: pick([true, false, schema(0)]) }),
    (node) =>
      node.enum && Object.assign(node, { enum: [...new Set([...node.enum.slice(between(0, 1)), pick(SCALARS)])] }),
    (node) => (node.anyOf ?? node.oneOf)?.splice(between(0, 1), between(0, 1), schema(1)),
    (node) => node.anyOf && replace(node, { oneOf: node.anyOf }),
    (node) => node.oneOf && replace(node, { anyOf: node.oneOf }),
    (node) => !node.$defs && replace(node, { [pick(["anyOf", "oneOf"])]: [{ ...node }, schema(1)] }),
    (node) => !node.$defs && replace(node, schema(1)),
    (node) =>
      !node.$defs && node.type && Object.assign(node, { type: pick(["number", "integer", ["number", "string"]]) }),
  ];

  /** A copy that differs in one or two places. */
  function edited(original) {
    const copy = structuredClone(original);
    for (let edits = between(1, 2); edits > 0; ) {
      const before = JSON.stringify(copy);
      pick(EDITS)(pick(nodesOf(copy)));
      if (JSON.stringify(copy) !== before) edits--;
    }
    return refersToItself(copy.$defs.Node) ? edited(original) : copy;
  }

  /** A copy with the same meaning. */
  function respelled(original) {
    const copy = structuredClone(original);
    for (const [index, node] of nodesOf(copy).entries()) {
      const { type, ...rest } = node;
      if (node.properties) node.properties = Object.fromEntries(sample(Object.entries(node.properties), 9));
      for (const list of [node.required, node.enum, node.anyOf, node.oneOf]) list?.reverse();
      if (node === copy || chance(50)) continue;
      if (Array.isArray(type)) replace(node, { anyOf: type.map((each) => ({ type: each, ...rest })) });
      else if (node.enum && !type)
        replace(node, {
          ...rest,
          enum: undefined,
          allOf: [...(node.allOf ?? []), { anyOf: node.enum.map((choice) => ({ const: choice })) }],
        });
      else {
        copy.$defs[`D${index}`] = { ...node };
        replace(node, { $ref: `#/$defs/D${index}` });
      }
    }
    return { $schema: "https://json-schema.org/draft/2020-12/schema", ...copy };
  }

  /** It has a key that the schema does not name only where the schema asks for such keys. */
  function value(node, $defs, depth = 0) {
    const below = (each) => value(typeof each === "object" ? each : {}, $defs, depth + 1);
    if (depth > 8) return null;
    if (node.$ref) return below($defs.Node);
    if (node.enum || "const" in node) return pick(node.enum ?? [node.const]);
    if (node.anyOf || node.oneOf) return below(pick(node.anyOf ?? node.oneOf));
    const type = pick(node.type ? [node.type].flat() : ["string", "number", "null", "boolean", "array", "object"]);
    if (type === "array") return times(0, 3, (_, index) => below(node.prefixItems?.[index] ?? node.items));
    if (type !== "object") return pick({ string: STRINGS, null: [null], boolean: [true, false] }[type] ?? NUMBERS);
    const { properties, required = [], additionalProperties = !properties } = node;
    const named = Object.keys(properties ?? {}).filter((key) => required.includes(key) || chance(60));
    const others = additionalProperties && depth < 4 ? sample([...KEYS, "z"], between(0, 2)) : [];
    return Object.fromEntries(
      [...named, ...others].map((key) => [key, below(properties?.[key] ?? additionalProperties)]),
    );
  }

  return { root, edited, respelled, call: (parameters) => value(parameters, parameters.$defs) };
}
