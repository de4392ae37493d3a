import type * as ts from "typescript";
import type { Tag } from "../../comments/parse.js";
import { proseAfterType } from "../../comments/tags.js";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { annotate, type ResultShape, type Shape, type ToolShape } from "../../shape.js";
import { isFunction } from "../../syntax.js";
import { isCallable } from "../types/members.js";
import { membersOf, type Reader, readSlot } from "../types/reader.js";
import type { Scope, Written } from "../types/written.js";
import { returnedBy } from "./inference.js";

export interface ResultReaders {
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

function isInGenericFunction(engine: Engine, { parent }: ts.Node): boolean {
  return !!parent && ((isFunction(engine, parent) && !!parent.typeParameters) || isInGenericFunction(engine, parent));
}

/** The function that decides a result's type. A generic wrapper's `Promise<R>` only passes on that of another. */
function authorOf(engine: Engine, { signature, implementation }: ResultSource): ts.SignatureDeclaration | undefined {
  const { declaration } = signature;
  const mayPassOn =
    implementation && implementation !== declaration && (!declaration || isInGenericFunction(engine, declaration));
  const inner = mayPassOn ? engine.signaturesOf(engine.typeAt(implementation))[0] : undefined;
  return inner && inner.resultType() === signature.resultType() ? implementation : declaration;
}

function readValue(reader: Reader, type: Type, written: Written | undefined): Shape | undefined {
  const { engine } = reader;
  if (membersOf(engine, type).every((member) => isCallable(engine, member))) return undefined;
  // Inside a generic call, the checker infers `() => 1` to return the type `1`.
  const isInferredLiteral = written?.isHint !== false && !(type.flags & engine.TypeFlags.EnumLike);
  const literal = isInferredLiteral ? engine.literalValueOf(type) : undefined;
  return literal === undefined
    ? readSlot(reader, type, written)
    : { kind: typeof literal as "string" | "number" | "boolean" | "bigint" };
}

function readReturned(reader: Reader, source: ResultSource): ResultShape {
  const { engine } = reader;
  const { call, signature, scope, tag } = source;
  const author = authorOf(engine, source);
  const annotation = author && engine.typeNodeOf(author);
  const values = author && !annotation && isFunction(engine, author) ? returnedBy(engine, author) : [];
  const written = annotation
    ? { node: annotation, scope, isHint: false }
    : values[0] && { node: values[0], isHint: true, values };
  const type = signature.resultType();
  const shape = type && readValue(reader, type, written);
  return {
    shape: shape && annotate(shape, { description: tag && proseAfterType(tag), tags: [] }),
    isInferred: !!author && !annotation,
    places: [call.expression, ...(annotation ? [annotation] : [])],
  };
}

export function readResult({ output }: ResultReaders, source: ResultSource): Pick<ToolShape, "result"> {
  return { result: readReturned(output, source) };
}
