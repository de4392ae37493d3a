// Values that fit a shape, and the ways to make them not fit.
import type { Random } from "./random.js";
import { type Field, type Json, type JsonObject, type ObjectShape, type Shape, TAG } from "./shapes.js";

export function sampleOf(shape: Shape, random: Random): Json {
  switch (shape.kind) {
    case "string":
      return random.pick(shape.samples);
    case "number": {
      const { minimum = 1, maximum = 5000 } = shape.range ?? {};
      return shape.integer ? random.between(minimum, maximum) : random.between(minimum * 100, maximum * 100) / 100;
    }
    case "boolean":
      return random.chance(50);
    case "enum":
      return random.pick(shape.values);
    case "nullable":
      return random.chance(30) ? null : sampleOf(shape.inner, random);
    case "array":
      return Array.from({ length: random.between(1, 4) }, () => sampleOf(shape.items, random));
    case "object":
      return sampleFields(shape.fields, random);
    case "union":
      return sampleOf(random.pick(shape.branches), random);
  }
}

export function sampleFields(fields: Field[], random: Random): JsonObject {
  const sent = fields.filter(({ optional }) => !optional || random.chance(60));
  return Object.fromEntries(sent.map(({ name, shape }) => [name, sampleOf(shape, random)]));
}

/** One change that makes a valid value invalid. With no `value`, the property is removed. */
export interface Fault {
  path: (string | number)[];
  value?: Json;
}

/** No contestant turns this into a scalar, so all must refuse it. */
const NOT_A_SCALAR = { wrong: true };

const under = (key: string | number, faults: Fault[]): Fault[] =>
  faults.map(({ path, value }) => ({ path: [key, ...path], value }));
const replacements = (...values: (Json | undefined)[]): Fault[] =>
  values.flatMap((value) => (value === undefined ? [] : { path: [], value }));

function branchOf(branches: ObjectShape[], value: JsonObject): ObjectShape {
  const branch = branches.find(({ fields: [tag] }) => tag?.shape.kind === "enum" && tag.shape.values[0] === value[TAG]);
  if (!branch) throw new Error("The value is of none of the union's branches.");
  return branch;
}

/** A fault for every rule that the value is subject to. In a list, only the last item is spoilt. */
export function faultsOf(shape: Shape, value: Json): Fault[] {
  switch (shape.kind) {
    case "string": {
      const { format, pattern, maxLength } = shape;
      return replacements(NOT_A_SCALAR, (format ?? pattern) && "not so", maxLength && "x".repeat(maxLength + 1));
    }
    case "number": {
      const { integer, range } = shape;
      return replacements("many", integer ? 1.5 : undefined, range && range.minimum - 1, range && range.maximum + 1);
    }
    case "boolean":
      return replacements("perhaps");
    case "enum":
      return replacements("unheard-of");
    case "nullable":
      return faultsOf(shape.inner, value);
    case "array": {
      const items = value as Json[];
      const last = items.at(-1) as Json;
      const tooMany = shape.maxItems && Array<Json>(shape.maxItems + 1).fill(last);
      return [...replacements(tooMany), ...under(items.length - 1, faultsOf(shape.items, last))];
    }
    case "object":
      return shape.fields.flatMap(({ name, shape: inner, optional }) => {
        const sent = (value as JsonObject)[name];
        return sent === undefined ? [] : under(name, [...(optional ? [] : [{ path: [] }]), ...faultsOf(inner, sent)]);
      });
    case "union":
      return faultsOf(branchOf(shape.branches, value as JsonObject), value);
  }
}

/** What a model writes for a property that it has no value for: `null` in OpenAI's strict mode, or a default that is required. */
export type Filler = (field: Field) => Json | undefined;

export function filledIn(shape: Shape, value: Json | undefined, filler: Filler): unknown {
  if (value === null || value === undefined) return value;
  if (shape.kind === "array") return (value as Json[]).map((item) => filledIn(shape.items, item, filler));
  if (shape.kind === "union") return filledIn(branchOf(shape.branches, value as JsonObject), value, filler);
  if (shape.kind !== "object") return value;
  const given = (field: Field): Json | undefined =>
    field.name in (value as JsonObject) ? (value as JsonObject)[field.name] : filler(field);
  return Object.fromEntries(shape.fields.map((field) => [field.name, filledIn(field.shape, given(field), filler)]));
}

export function withFault(text: string, { path, value }: Fault): string {
  type Container = Record<string | number, unknown>;
  const root: Container = JSON.parse(text);
  const parent = path.slice(0, -1).reduce((container, key) => container[key] as Container, root);
  parent[path.at(-1) as string | number] = value;
  return JSON.stringify(root);
}
