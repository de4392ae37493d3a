// The compiler ignores `@param {type}` in a TypeScript file, inside a function's body, and above a `tool()` statement.
// These are read here: keywords, literals, names in scope, and arrays, records and unions of those.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import { ANY_SHAPE, invalid, type Shape, unionOf } from "../../shape.js";
import type { Reader } from "../types/reader.js";

const KEYWORDS = new Map<string, Shape>([
  ["string", { kind: "string" }],
  ["number", { kind: "number" }],
  ["integer", { kind: "integer" }],
  ["boolean", { kind: "boolean" }],
  ["null", { kind: "null" }],
  ["bigint", { kind: "bigint" }],
  ["object", { kind: "object", properties: [], rest: { value: ANY_SHAPE } }],
  ["array", { kind: "array", item: ANY_SHAPE }],
  ["any", ANY_SHAPE],
  ["unknown", ANY_SHAPE],
  ["*", ANY_SHAPE],
]);

/** Splits at each bar that is outside brackets and quotes. */
function splitAlternatives(text: string): string[] {
  const alternatives = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"]*"|'[^']*'|./gs)) {
    if (token === "(" || token === "<") depth++;
    if (token === ")" || token === ">") depth--;
    alternatives.push(token === "|" && depth === 0 ? "" : alternatives.pop() + token);
  }
  return alternatives.map((alternative) => alternative.trim()).filter(Boolean);
}

/** Reads the text between a tag's braces, resolving names as the code at `location` would. */
export function readDocType(reader: Reader, text: string, location: ts.Node): Shape {
  const { engine } = reader;

  function readName(name: string): Shape | undefined {
    const found = engine.typeNamed(name, location);
    const [node] = found ? engine.declarationsOf(found.symbol) : [];
    return found && reader.read(found.type, node && { node });
  }

  function readAlternative(part: string): Shape {
    const inner = (pattern: RegExp): string | undefined =>
      pattern
        .exec(part)
        ?.slice(1)
        .find((group) => group !== undefined);
    const nullable = inner(/^\?(.+)$/);
    if (nullable) return unionOf([read(nullable), { kind: "null" }]);
    const item = inner(/^(.+)\[\]$|^\.\.\.(.+)$|^Array\.?<(.+)>$/);
    if (item) return { kind: "array", item: read(item) };
    const value = inner(/^(?:Record|Object\.?)<\s*string\s*,(.+)>$/);
    if (value) return { kind: "object", properties: [], rest: { value: read(value) } };
    const grouped = inner(/^\((.+)\)$/);
    if (grouped) return read(grouped);
    const quoted = inner(/^"([^"\\]*)"$|^'([^'\\]*)'$/);
    if (quoted !== undefined) return { kind: "choice", choices: [{ value: quoted }] };
    if (/^-?\d+(\.\d+)?$/.test(part)) return { kind: "choice", choices: [{ value: Number(part) }] };
    return KEYWORDS.get(part.toLowerCase()) ?? readName(part) ?? invalid(problems.unreadableDocType(part));
  }

  const read = (source: string): Shape =>
    unionOf(
      splitAlternatives(source)
        .filter((part) => part !== "undefined")
        .map(readAlternative),
    );
  return text === "undefined" ? invalid(problems.noJsonForm("`undefined`")) : read(text);
}
