import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Type } from "../../engines/engine.js";
import { invalid, type Shape } from "../../shape.js";
import { isBitFlags, readEnumMember } from "./enums.js";
import { anyObject, type Reader } from "./reader.js";
import { readStringPattern } from "./string-patterns.js";
import type { Written } from "./written.js";

/** Reads a type that is neither a union nor made of other values. */
export function readScalar(reader: Reader, type: Type, written: Written | undefined): Shape {
  const { engine } = reader;
  const { TypeFlags } = engine;
  const { flags } = type;
  if (flags & TypeFlags.String) return { kind: "string" };
  if (flags & TypeFlags.Number) return { kind: "number" };
  if (flags & TypeFlags.Null) return { kind: "null" };
  if (flags & TypeFlags.BigInt) return { kind: "bigint" };
  if (flags & TypeFlags.EnumLike)
    return reader.direction === "output" && isBitFlags(engine, type)
      ? { kind: "integer" }
      : readEnumMember(engine, type);
  if (flags & TypeFlags.Literal) {
    const value = engine.literalValueOf(type) ?? "";
    return typeof value === "bigint" ? { kind: "bigint", literal: value } : { kind: "choice", choices: [{ value }] };
  }
  if (flags & (TypeFlags.TemplateLiteral | TypeFlags.StringMapping)) return readStringPattern(engine, type);
  if (flags & TypeFlags.NonPrimitive) return anyObject(reader);
  if (flags & (TypeFlags.Any | TypeFlags.Unknown)) {
    // A result that is only inferred from something unresolved, or whose library is at fault, is as good as `unknown`.
    const isExcused = reader.direction === "output" && (!written || written.isHint || isThirdParty(written.node));
    if (!engine.isUnresolved(type) || isExcused) return { kind: "any" };
    return invalid(problems.unresolved(written && !written.isHint ? `\`${written.node.getText()}\`` : "its type"));
  }
  const text = engine.typeText(type);
  return invalid(
    flags & TypeFlags.Instantiable ? problems.openTypeParameter(text) : problems.noJsonForm(`\`${text}\``),
  );
}
