import type { JsonSchema } from "../../runtime/json/schema.js";
import { setOwn } from "../../runtime/json/values.js";
import type { ObjectShape, Property, Shape, ShapeOf } from "../shape.js";
import { collectNotes, type Rendered, sparse } from "./rendered.js";

/** A property, or the way into a container as it is written in a path. */
export type PathStep = Property | string;

/** Renders a shape one step further down the path. */
export type RenderChild = (shape: Shape, step: PathStep) => Rendered;

const isUnconstrained = (schema: JsonSchema): boolean => Object.keys(schema).length === 0;

export function renderArray({ item, as }: ShapeOf<"array">, child: RenderChild, isInput: boolean): Rendered {
  const { schema, notes } = child(item, "[]");
  // Distinct objects in a result's set may well serialise alike.
  const unique = as === "Set" && isInput && { uniqueItems: true };
  return { schema: { type: "array", items: schema, ...unique }, notes: sparse({ as, items: notes }) };
}

export function renderTuple({ elements, required, rest }: ShapeOf<"tuple">, child: RenderChild): Rendered {
  const prefix = elements.map((element, index) => child(element, `[${index}]`));
  const tail = rest && child(rest, "[]");
  const bounds = { ...(required > 0 && { minItems: required }), ...(!tail && { maxItems: elements.length }) };

  const [first, ...others] = tail ? [...prefix, tail] : prefix;
  // Comparing containers would cost as much as writing them out.
  const isSmall = ({ schema }: Rendered): boolean =>
    !schema.properties && !schema.items && !schema.anyOf && !schema.additionalProperties;
  const text = ({ schema, notes }: Rendered): string => JSON.stringify([schema, notes]);
  const isLikeFirst = (other: Rendered): boolean =>
    other === first || (first !== undefined && isSmall(first) && isSmall(other) && text(other) === text(first));
  if (others.every(isLikeFirst)) {
    return { schema: { type: "array", items: first?.schema ?? {}, ...bounds }, notes: sparse({ items: first?.notes }) };
  }
  return {
    // OpenAI refuses any array that has no `items`.
    schema: { type: "array", prefixItems: prefix.map(({ schema }) => schema), items: tail?.schema ?? {}, ...bounds },
    notes: sparse({ prefixItems: collectNotes(prefix.entries()), items: tail?.notes }),
  };
}

/** `propertyNames` applies to the named properties too, so it has to allow them. */
export function propertyNamesOf({ schema }: Rendered, names: string[]): JsonSchema | undefined {
  const { type: _type, description: _description, ...constraints } = schema;
  if (isUnconstrained(constraints)) return undefined;
  return names.length > 0 ? { anyOf: [{ enum: names }, constraints] } : constraints;
}

export function renderObject({ properties, rest, as }: ObjectShape, child: RenderChild): Rendered {
  const schemas: Record<string, JsonSchema> = {};
  const required: string[] = [];
  const fill: string[] = [];
  const noted: [string, Rendered][] = [];
  for (const property of properties) {
    const { name } = property;
    const value = child(property.shape, property);
    setOwn(schemas, name, value.schema);
    if (value.schema.default === undefined && !property.optional) required.push(name);
    if (value.schema.default !== undefined && !value.isInitialized) fill.push(name);
    if (value.notes) noted.push([name, value]);
  }
  const schema: JsonSchema =
    properties.length > 0 || !rest ? { type: "object", properties: schemas } : { type: "object" };
  if (required.length > 0) schema.required = required;

  const values = rest && child(rest.value, "[key]");
  const keys = rest?.key && propertyNamesOf(child(rest.key, "[key]"), Object.keys(schemas));
  if (values && (schema.properties || !isUnconstrained(values.schema))) schema.additionalProperties = values.schema;
  if (keys) schema.propertyNames = keys;
  return { schema, fill, notes: sparse({ as, properties: collectNotes(noted), additionalProperties: values?.notes }) };
}
