import type * as ts from "typescript";
import type { Tag } from "../../comments/parse.js";
import { proseAfterType } from "../../comments/tags.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { annotate, invalid, type ResultShape, type Shape, unionOf } from "../../shape.js";
import { isFunction, returnedBy } from "../../syntax.js";
import { isCallable } from "../types/members.js";
import { admitsUndefined, membersOf, type Reader, readSlot } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import type { Scope, Written } from "../types/written.js";
import { type McpParts, mayBeMcpResult, readMcpResult } from "./mcp-results.js";
import { findUnstoredRead } from "./stored.js";
import { findUnstatedResult } from "./unstated.js";

/** A function's result, with the other types that may be sent for it. */
export interface ToolResults extends ResultShape {
  /** What a streaming function yields, or `true` where that is its result too. */
  yields?: ResultShape | true;
  /** Set where the function returns an MCP result. The rest is then about its `structuredContent`. */
  mcp?: McpParts | undefined;
  /** What the `toModel` option gives. It is not `isCertain` where the options may lack it. */
  toModel?: (ResultShape & { isCertain: boolean }) | undefined;
}

/** The function whose result is to be read. */
export interface ResultSource {
  /** Where to report a problem that has no better place. */
  place: ts.Node;
  /** The value of the `toModel` option, or its declaration. */
  toModel?: ts.Node | undefined;
  signature: Signature;
  implementation: ts.FunctionLikeDeclaration | undefined;
  scope: Scope | undefined;
  /** Its `@returns` tag. */
  tag: Tag | undefined;
}

/** Whether a declaration is part of a generic function or of its type, as what a wrapper gives is. */
function isInGenericFunction({ parent }: ts.Node): boolean {
  const { parameters, typeParameters } = (parent ?? {}) as Partial<ts.SignatureDeclaration>;
  return !!parent && (!!(parameters && typeParameters) || isInGenericFunction(parent));
}

/** The function that decides a result's type. A generic wrapper's `Promise<R>` only passes on that of another. */
function authorOf(engine: Engine, { signature, implementation }: ResultSource): ts.SignatureDeclaration | undefined {
  const { declaration } = signature;
  const mayPassOn =
    implementation && implementation !== declaration && (!declaration || isInGenericFunction(declaration));
  const inner = mayPassOn ? engine.signaturesOf(engine.typeAt(implementation))[0] : undefined;
  return inner && inner.resultType() === signature.resultType() ? implementation : declaration;
}

function readValue(reader: Reader, type: Type, written: Written | undefined, isInferred: boolean): Shape | undefined {
  const { engine } = reader;
  if (membersOf(engine, type).every((member) => isCallable(engine, member))) return undefined;
  // Inside a generic call, the checker infers `() => 1` to return the type `1`.
  const isInferredLiteral = isInferred && !(type.flags & engine.TypeFlags.EnumLike);
  const literal = isInferredLiteral ? engine.literalValueOf(type) : undefined;
  return literal === undefined
    ? readSlot(reader, type, written)
    : { kind: typeof literal as "string" | "number" | "boolean" | "bigint" };
}

function readReturned(reader: Reader, source: ResultSource, type: Type | undefined, isYielded = false): ResultShape {
  const { engine } = reader;
  const { place, scope, tag } = source;
  const author = authorOf(engine, source);
  const annotation = author && engine.typeNodeOf(author);
  const values = author && !annotation && isFunction(engine, author) ? returnedBy(engine, author, isYielded) : [];
  const inferred = values[0] && { node: values[0], isHint: true, values };
  // A stream's annotation is about the stream, and says of its values only that they were declared.
  const declared = annotation && type === source.signature.resultType() ? { node: annotation, scope } : undefined;
  const shape = type && readValue(reader, type, declared ?? inferred, !annotation);
  const isStream = type !== source.signature.resultType();
  return {
    shape: shape && annotate(shape, { description: tag && proseAfterType(tag), tags: [] }),
    isInferred: !!author && !annotation,
    isStated: !author || !!annotation,
    flaw: type && author && !annotation ? findUnstatedResult(engine, author, type, values, isStream) : undefined,
    places: [place, ...(annotation ? [annotation] : [])],
  };
}

const STREAM = /^Async(Generator|Iterable|IterableIterator|IteratorObject)$/;

/** A stream's result is what it returns, or else the last value that it yields. */
function readFunctionResult(reader: Reader, source: ResultSource): ToolResults {
  const { engine } = reader;
  const type = source.signature.resultType();
  if (!type || !STREAM.test(builtInName(engine, type) ?? "")) return readReturned(reader, source, type);
  const [yielded, returned] = engine.typeArgumentsOf(type);
  const yields = readReturned(reader, source, yielded, true);
  // `AsyncGenerator<Row>` leaves its second argument as `any`, which is no promise of a result.
  const returnsItself = yields.isInferred && (authorOf(engine, source) as ts.FunctionDeclaration).asteriskToken;
  const isOmitted = !returned || (returned.flags & engine.TypeFlags.Any && !returnsItself);
  const final = isOmitted ? undefined : readReturned(reader, source, returned);
  if (!final?.shape || !returned) return { ...yields, yields: true };
  const shapes = admitsUndefined(engine, returned) && yields.shape ? [final.shape, yields.shape] : [final.shape];
  return { ...final, shape: unionOf(shapes), yields };
}

/** What a function among the options gives: `toModel`, or a codec's `encode`. */
export function readCallbackResult(reader: Reader, signature: Signature, place: ts.Node): ResultShape {
  const source = { place, signature, implementation: undefined, scope: undefined, tag: undefined };
  return readReturned(reader, source, signature.resultType());
}

/** A `toModel` with no type of its own would send its value whole. It gets no data here, and `tool()` refuses it. */
function readToModel(reader: Reader, { place, toModel, signature: own }: ResultSource): ToolResults["toModel"] {
  const { engine } = reader;
  if (!toModel) return undefined;
  const type = engine.typeAt(toModel);
  const [signature] = membersOf(engine, type).flatMap((each) => engine.signaturesOf(each));
  const declaration = signature?.declaration;
  if (!signature || declaration?.typeParameters) return undefined;
  const result = signature.resultType();
  const isOnlyDeclared = declaration?.kind === engine.SyntaxKind.FunctionType;
  if (isOnlyDeclared && result && result.flags & engine.TypeFlags.Unknown) return undefined;
  const sent = readCallbackResult(reader, signature, place);
  const stored = own.resultType();
  sent.flaw ??= stored && findUnstoredRead(reader, stored, signature, toModel);
  return { ...sent, isCertain: !admitsUndefined(engine, type) };
}

/**
 * A wrapper such as `(...args: Parameters<F>) => fn(...args)` is inferred to give `any`, which would send all that `fn` gives.
 * So the wrapped function's type is used. In case the wrapper gives something else, what that drops is reported.
 */
function readWrappedResult(reader: Reader, source: ResultSource): ToolResults | undefined {
  const { engine } = reader;
  const { signature, implementation } = source;
  const isOpen = (type: Type | undefined): boolean =>
    !!type && !!(type.flags & (engine.TypeFlags.Any | engine.TypeFlags.Unknown));
  if (!implementation || implementation === signature.declaration || !isOpen(signature.resultType())) return undefined;
  const [inner] = engine.signaturesOf(engine.typeAt(implementation));
  if (!inner || inner.declaration?.typeParameters) return undefined;
  // A variable's own type may state the `any` of its function. A generic wrapper's is about no function in particular.
  const { declaration } = signature;
  const isStated = declaration && engine.typeNodeOf(declaration) && !isInGenericFunction(declaration);
  if (isStated && isOpen(inner.resultType())) return undefined;
  return { ...readFunctionResult(reader, { ...source, signature: inner }), isInferred: true };
}

export function readResult(reader: Reader, source: ResultSource): ToolResults {
  const own = readWrappedResult(reader, source) ?? readFunctionResult(reader, source);
  const toModel = readToModel(reader, source);
  if (toModel && mayBeMcpResult(toModel.shape)) toModel.shape = invalid(problems.mcpResult());
  const mcpResult = toModel?.isCertain ? undefined : readMcpResult(own);
  // A stream's values would be shown as they come.
  if (mcpResult && own.yields) mcpResult.shape = invalid(problems.mcpResult());
  return { ...own, ...mcpResult, toModel };
}
