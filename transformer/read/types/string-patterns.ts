import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, Type } from "../../engines/engine.js";
import { invalid, type Shape } from "../../shape.js";
import { isIntMark } from "./enums.js";
import { membersOf } from "./reader.js";

const ANYTHING = "[\\s\\S]";
const INTEGER = "-?(0|[1-9]\\d*)";

/** The text that a number has as a key or in a template. */
export const NUMERAL = `${INTEGER}(\\.\\d+)?`;

const CASE_PATTERNS = new Map([
  ["Uppercase", "^\\P{Ll}*$"],
  ["Lowercase", "^\\P{Lu}*$"],
  ["Capitalize", "^(\\P{Ll}|$)"],
  ["Uncapitalize", "^(\\P{Lu}|$)"],
]);

const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The compiler ends a placeholder at the first place that the next text occurs. Doing likewise keeps matching linear. */
function anythingBefore(delimiter: string): string {
  if (delimiter === "") return ANYTHING;
  return [...delimiter].length === 1
    ? `[^${escapePattern(delimiter)}]*`
    : `((?!${escapePattern(delimiter)})${ANYTHING})*`;
}

function placeholderPattern(engine: Engine, placeholder: Type, next: string, isLast: boolean): string | undefined {
  const { TypeFlags } = engine;
  const [type = placeholder] = membersOf(engine, placeholder);
  if (type.flags & (TypeFlags.String | TypeFlags.Any)) return isLast ? `${ANYTHING}*` : anythingBefore(next);
  if (!isLast && next === "") return type.flags & (TypeFlags.NumberLike | TypeFlags.BigInt) ? "\\d" : undefined;
  if (type.flags & TypeFlags.BigInt || isIntMark(engine, type)) return INTEGER;
  if (type.flags & TypeFlags.Number) return !isLast && next.startsWith(".") ? INTEGER : NUMERAL;
  return undefined;
}

function templatePattern(engine: Engine, type: Type): string | undefined {
  const [head = "", ...texts] = engine.templateTextsOf(type);
  let pattern = `^${escapePattern(head)}`;
  for (const [index, placeholder] of engine.partsOf(type).entries()) {
    const next = texts[index] ?? "";
    const part = placeholderPattern(engine, placeholder, next, index === texts.length - 1);
    if (part === undefined) return undefined;
    pattern += part + escapePattern(next);
  }
  // An open end needs no anchor.
  return `${pattern}$`.replace(`${ANYTHING}*$`, "").replace(`^${ANYTHING}*`, "");
}

/** Reads a template literal type, or a string mapping such as `Uppercase<string>`. */
export function readStringPattern(engine: Engine, type: Type): Shape {
  const { TypeFlags } = engine;
  const parts = engine.partsOf(type);
  const isMapping = type.flags & TypeFlags.StringMapping;
  const isPlain = parts.every((part) => part.flags & TypeFlags.String);
  const pattern = isMapping
    ? isPlain && CASE_PATTERNS.get(engine.symbolOfType(type)?.name ?? "")
    : templatePattern(engine, type);
  if (typeof pattern === "string") return { kind: "string", pattern };
  const text = engine.typeText(type);
  if (parts.some((part) => part.flags & TypeFlags.InstantiableNonPrimitive))
    return invalid(problems.openTypeParameter(text));
  return invalid(problems.inexpressible(`the string type ${text}`, "Use `string` with a `@pattern` tag"));
}
