import type * as ts from "typescript";
import type { Tag } from "../../comments/parse.js";
import { proseAfterType } from "../../comments/tags.js";
import type { Signature } from "../../engines/engine.js";
import { annotate, type Shape, type ToolShape } from "../../shape.js";
import type { Privacy } from "../privacy/privacy.js";
import { membersOf, type Reader, readSlot } from "../types/reader.js";
import type { Scope } from "../types/written.js";

export interface ResultReaders extends Pick<Privacy, "privateFieldsOf"> {
  output: Reader;
}

/** The function whose result is to be read. */
export interface ResultSource {
  call: ts.CallExpression;
  signature: Signature;
  implementation: ts.FunctionLikeDeclaration | undefined;
  scope: Scope | undefined;
  /** Its `@returns` tag. */
  tag: Tag | undefined;
}

function readShape(
  reader: Reader,
  signature: Signature,
  scope: Scope | undefined,
  tag: Tag | undefined,
): Shape | undefined {
  const { engine } = reader;
  const type = signature.resultType();
  if (!type || membersOf(engine, type).length === 0) return undefined;
  const node = signature.declaration && engine.typeNodeOf(signature.declaration);
  // Inside a generic call, the checker infers `() => 1` to return the type `1`.
  const literal = !node && !(type.flags & engine.TypeFlags.EnumLike) ? engine.literalValueOf(type) : undefined;
  const shape =
    literal === undefined
      ? readSlot(reader, type, node && { node, scope })
      : { kind: typeof literal as "string" | "number" | "boolean" | "bigint" };
  return annotate(shape, { description: tag && proseAfterType(tag), tags: [] });
}

export function readResult(
  readers: ResultReaders,
  { signature, scope, tag }: ResultSource,
): Pick<ToolShape, "result" | "privateFields"> {
  const type = signature.resultType();
  return {
    result: readShape(readers.output, signature, scope, tag),
    privateFields: type && readers.privateFieldsOf(type),
  };
}
