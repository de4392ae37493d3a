// Reads the `codecs` option. A tool that has it gets readers of its own, since its types are read differently.
import type * as ts from "typescript";
import { docOfDeclaration } from "../../comments/locate.js";
import { problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine, Signature, Type } from "../../engines/engine.js";
import { once } from "../../memoise.js";
import { ANY_SHAPE, annotate, invalid, type Shape, unionOf, unwrap } from "../../shape.js";
import { declarationsAt, isCast, isName, isTransparent, returnedBy, valueOfDeclaration } from "../../syntax.js";
import { createResultReader } from "../results/reader.js";
import { readCallbackResult } from "../results/result.js";
import { type Codec, codecOf, type Encoded, isSameClass } from "../types/codecs.js";
import { memberNamed } from "../types/members.js";
import { createReader } from "../types/read-type.js";
import { constituentsOf, membersOf, type Reader } from "../types/reader.js";
import { readArguments } from "./arguments.js";
import { traceParameters } from "./counterparts.js";
import { readDocType } from "./doc-types.js";
import { reportMisplacedTags } from "./misplaced-tags.js";
import { readOptions } from "./options.js";
import { refinementsFrom } from "./refinements.js";
import { readFunction } from "./signature.js";
import type { Readers } from "./tool.js";
import type { Trail } from "./trail/layers.js";

/** `null` is never decoded, so a `decode` that takes anything is offered every other kind of value. */
const NOT_NULL = unionOf([
  { kind: "string" },
  { kind: "number" },
  { kind: "boolean" },
  { kind: "array", item: ANY_SHAPE },
  { kind: "object", properties: [], rest: { value: ANY_SHAPE } },
]);

/** Follows constants back to where a value is written. With `isExact`, a type that is written on the way ends it. */
function writtenValueOf(engine: Engine, node: ts.Node, isExact: boolean, seen = new Set<ts.Node>()): ts.Node {
  const [declaration] = isName(engine, node) ? declarationsAt(engine, node) : [];
  const isRetyped = isCast(engine, node) || (declaration && engine.typeNodeOf(declaration));
  const next = isTransparent(engine, node)
    ? (node as ts.AsExpression).expression
    : declaration && valueOfDeclaration(engine, declaration);
  return !next || seen.has(next) || (isExact && isRetyped)
    ? node
    : writtenValueOf(engine, next, isExact, seen.add(next));
}

/** The entries of the list, with those of the lists that are spread into it. */
function entriesOf(engine: Engine, list: ts.Node, report: Report): ts.Expression[] {
  const literal = writtenValueOf(engine, list, false);
  if (!engine.is(literal, "ArrayLiteralExpression")) {
    report(problems.unreadableCodec("a codec is in a list that is not written out"), list);
    return [];
  }
  return literal.elements.flatMap((entry) =>
    engine.is(entry, "SpreadElement") ? entriesOf(engine, entry.expression, report) : entry,
  );
}

function isAsync(engine: Engine, { implementation }: Trail): boolean {
  const { is } = engine;
  const isPromise = (type: Type): boolean => engine.awaitedTypeOf(type) !== type;
  return (
    (implementation?.modifiers?.some((each) => is(each, "AsyncKeyword")) ?? false) ||
    returnedBy(engine, implementation).some((value) => isPromise(engine.typeAt(value)))
  );
}

const parameterTypeOf = (engine: Engine, { parameters: [first] }: Signature): Type | undefined =>
  first && engine.typeOfSymbol(first);

/** Why the halves make no codec, if they do not. */
function findFlaw(engine: Engine, served: Type[], decode?: Trail, encode?: Trail): string | undefined {
  const { SymbolFlags, TypeFlags } = engine;
  const halves = [decode, encode].filter((half) => half !== undefined);
  if (halves.length === 0) return "it has neither `decode` nor `encode`";
  if (halves.some(({ signature }) => signature.declaration?.typeParameters)) return "it is generic";
  if (halves.some((half) => isAsync(engine, half))) return "it is asynchronous";
  if (halves.some(({ parameters: [first, second] }) => !first || first.optional || first.isRest || second))
    return "a half does not take exactly one value";
  const taken = decode ? constituentsOf(engine, parameterTypeOf(engine, decode.signature) as Type) : [];
  if (taken.some(({ flags }) => flags & (TypeFlags.Null | TypeFlags.VoidLike))) return "`decode` takes a missing value";
  const isClass = (type: Type): boolean =>
    !!(type.flags & TypeFlags.Object) &&
    !!((engine.symbolOfType(type)?.flags ?? 0) & (SymbolFlags.Class | SymbolFlags.Interface));
  const stray = served.find((type) => !isClass(type));
  if (stray) return `\`${engine.typeText(stray)}\` is not one class`;
  const isOneClass = served.every((type) => isSameClass(engine, served.at(-1) as Type, type));
  return isOneClass ? undefined : "`decode` gives another class than `encode` takes";
}

/** What travels may hold another codec's class, but cannot be one. */
const isCoded = ({ engine, codecs }: Reader, wire: Type | undefined): boolean =>
  !!wire && membersOf(engine, wire).some((member) => codecOf(engine, codecs, member));

const CODED_TWICE = invalid(problems.unusableCodec("what travels needs a codec itself"));

/** The parameter of `decode`, read as a tool's is. */
function readDecoded({ engine, input }: Readers, trail: Trail, place: ts.Node, report: Report): Shape {
  if (isCoded(input, parameterTypeOf(engine, trail.signature))) return CODED_TWICE;
  const { parameters, docs, members, strays } = traceParameters(engine, trail);
  const refinements = refinementsFrom(members, (text) => readDocType(input, text, trail.implementation ?? place));
  const shape = readArguments(input, parameters, undefined, refinements, report).given[0]?.shape;
  const tags = docs.flatMap((doc) => doc.tags);
  reportMisplacedTags(tags, strays, refinements, report);
  if (!shape) return invalid(problems.unusableCodec("`decode` takes nothing that a model gives"));
  const own = shape.kind === "annotated" ? shape : { description: undefined, tags: [] };
  const wire = unwrap(shape).kind === "any" ? annotate(NOT_NULL, own) : shape;
  // There is no tool for the function's own comment to describe, so it describes the value too.
  const declarations = engine.declarationsOf(memberNamed(engine, engine.typeAt(place), "decode"));
  const [{ description: prose } = { description: "" }] = declarations.flatMap((each) => docOfDeclaration(engine, each));
  return annotate(wire, { description: prose && [prose, own.description].filter(Boolean).join("\n"), tags: [] });
}

function readEncoded({ output }: Readers, { signature }: Trail, place: ts.Node, report: Report): Encoded {
  if (isCoded(output, signature.resultType())) return { shape: CODED_TWICE };
  const {
    shape = invalid(problems.unusableCodec("`encode` gives nothing")),
    isStated,
    flaw,
  } = readCallbackResult(output, signature, place);
  if (flaw) report(flaw.problem, flaw.place);
  return { shape, isStated };
}

function readCodec(readers: Readers, entry: ts.Expression, index: number, report: Report): Codec | [] {
  const { engine, reach } = readers;
  const refuse = (problem: Parameters<Report>[0]): [] => {
    report(problem, entry);
    return [];
  };
  const literal = writtenValueOf(engine, entry, true);
  if (!engine.is(literal, "ObjectLiteralExpression"))
    return refuse(problems.unreadableCodec("this codec has a type of its own, or is not a constant object literal"));
  const [decode, encode] = ["decode", "encode"].map((name) => {
    const member = memberNamed(engine, engine.typeAt(literal), name);
    return member && readFunction(engine, reach, literal, member);
  });
  if (decode && "code" in decode) return refuse(decode);
  if (encode && "code" in encode) return refuse(encode);

  const served = [decode?.signature.resultType(), encode && parameterTypeOf(engine, encode.signature)].filter(
    (type) => type !== undefined,
  );
  const flaw = findFlaw(engine, served, decode, encode);
  if (flaw) return refuse(problems.unusableCodec(flaw));

  return {
    index,
    type: served.at(-1) as Type,
    makes: decode?.signature.resultType(),
    gives: encode?.signature.resultType(),
    decoded: decode && once(() => readDecoded(readers, decode, entry, report)),
    encoded: encode && once(() => readEncoded(readers, encode, entry, report)),
  };
}

/** The readers for a call. The first of these options objects that has codecs counts. */
export function withCodecs(plain: Readers, options: (ts.Expression | undefined)[], report: Report): Readers {
  const { engine, input } = plain;
  const list = options.map((each) => readOptions(engine, each).values.get("codecs")).find(Boolean);
  // Options that are known only by their type may have no codecs at all. If they have any, the call throws.
  if (!list || engine.is(list, "PropertySignature")) return plain;
  const codecs: Codec[] = [];
  const readers = {
    ...plain,
    input: createReader(engine, input.resolve, codecs),
    output: createResultReader(engine, input.resolve, codecs),
  };
  for (const [index, entry] of entriesOf(engine, list, report).entries()) {
    for (const codec of [readCodec(readers, entry, index, report)].flat()) {
      if (codecOf(engine, codecs, codec.type)) report(problems.unusableCodec("another one serves its class"), entry);
      codecs.push(codec);
    }
  }
  return readers;
}
