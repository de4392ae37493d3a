// Whether two schemas can be told apart by a value's type, its literal value, or one of its required properties.
import type { JsonSchema, JsonType } from "./schema.js";
import { choicesOf, othersOf, resolve, typeOfValue, typesOf } from "./schema-queries.js";
import { getOwn } from "./values.js";

/** The alternatives of a schema, with references followed and unions flattened. */
export function leavesOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const reached = new Set([schema]);
  for (const { $ref, anyOf = [] } of reached)
    for (const next of $ref ? [resolve($ref, root)] : anyOf) reached.add(next);
  return [...reached].filter(({ $ref, anyOf }) => !$ref && !anyOf);
}

const widened = (type: JsonType): JsonType => (type === "integer" ? "number" : type);

export function mayBe(leaf: JsonSchema, type: JsonType): boolean {
  const types = typesOf(leaf);
  return types.length === 0 || types.map(widened).includes(widened(type));
}

const admits = (leaf: JsonSchema, value: unknown): boolean =>
  mayBe(leaf, typeOfValue(value)) && (choicesOf(leaf)?.includes(value as string) ?? true);

/** False only if no value fits both schemas. With `byProperties`, it looks one level into objects. */
export function mayOverlap(first: JsonSchema, second: JsonSchema, root: JsonSchema, byProperties = true): boolean {
  /** Whether object `a` requires a property that `b` cannot have with the same value. */
  const setsApart = (a: JsonSchema, b: JsonSchema): boolean =>
    (a.required ?? []).some((name) => {
      const [own = {}, other] = [getOwn(a.properties, name), getOwn(b.properties, name)];
      return other ? !mayOverlap(own, other, root, false) : !othersOf(b);
    });

  function leavesOverlap(a: JsonSchema, b: JsonSchema): boolean {
    const choices = choicesOf(a) ?? choicesOf(b);
    if (choices) return choices.some((choice) => admits(a, choice) && admits(b, choice));
    const types = typesOf(a.type ? a : b);
    const areApart = byProperties && (setsApart(a, b) || setsApart(b, a));
    return types.length === 0 || types.some((type) => mayBe(b, type) && (type !== "object" || !areApart));
  }

  const others = leavesOf(second, root);
  return leavesOf(first, root).some((a) => others.some((b) => leavesOverlap(a, b)));
}
