// Defaults and examples are written as the function sees them, and advertised as a model writes them.
import type { Json } from "../../runtime/json/schema.js";
import { parseLiteral } from "../../runtime/parse/literal.js";
import type { Tag } from "../comments/parse.js";
import { firstLineOf } from "../comments/tags.js";
import { ANY_SHAPE, alternativesOf, type Choice, type Constant, type Shape } from "../shape.js";
import { spellingOf } from "./choices.js";

const choicesIn = (shape: Shape): Choice[] =>
  alternativesOf(shape).flatMap((part) => (part.kind === "choice" ? part.choices : []));

function shapeAt(shape: Shape, key: string | number): Shape {
  const members = alternativesOf(shape).flatMap((part) => {
    if (typeof key === "number")
      return part.kind === "array" ? part.item : part.kind === "tuple" ? (part.elements[key] ?? part.rest ?? []) : [];
    return part.kind === "object"
      ? (part.properties.find(({ name }) => name === key)?.shape ?? part.rest?.value ?? [])
      : [];
  });
  return members.length > 0 ? { kind: "union", members } : ANY_SHAPE;
}

/** A value as a model writes it: a `bigint` as text, and a numeric enum's member by its name. */
export function toWire(shape: Shape, value: Constant): Json {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return value.map((item, index) => toWire(shapeAt(shape, index), item));
  if (value === null) return null;
  if (typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toWire(shapeAt(shape, key), item)]));
  const choice = choicesIn(shape).find((candidate) => candidate.value === value);
  return choice ? spellingOf(choice) : value;
}

function literalIn(text: string): Constant[] {
  if (/^-?\d+n$/.test(text)) return [BigInt(text.slice(0, -1))];
  try {
    return [parseLiteral(text) as Constant];
  } catch {
    return [];
  }
}

/** The value in a tag, less the Markdown that it is often wrapped in. */
export function valueTextOf(tag: Tag): string {
  const fenced = /^```\w*\n([\s\S]*?)\s*```/.exec(tag.text) ?? /^`([^`]*)`/.exec(tag.text);
  return fenced?.[1] ?? (/^[[{]/.test(tag.text) ? tag.text : firstLineOf(tag));
}

/** What a tag's text could mean, the likeliest first: a literal, an enum member such as `Unit.Celsius`, or bare text. */
export function readingsOf(shape: Shape, text: string, mayBeBare = true): Json[] {
  const isNamed = ({ name, value }: Choice): boolean =>
    text === value || (name !== undefined && (text === name || text.endsWith(`.${name}`)));
  const member = choicesIn(shape).find(isNamed);
  const literals = literalIn(text).map((value) => toWire(shape, value));
  const isBare = mayBeBare && /^[^"']/.test(text);
  return [...literals, ...(member ? [spellingOf(member)] : []), ...(isBare ? [text] : [])];
}
