import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import type { Engine, Type } from "../../engines/engine.js";
import { invalid, OPAQUE, type Shape, unionOf } from "../../shape.js";
import type { Codec } from "../types/codecs.js";
import { isCallable } from "../types/members.js";
import { createReader } from "../types/read-type.js";
import { membersOf, type Reader } from "../types/reader.js";
import type { Resolve, Written } from "../types/written.js";
import { findHiddenKey } from "./hidden-keys.js";
import { isEmptyLiteral, isEmptyType, itemsIn, mayBeOpen, originsOf } from "./inference.js";
import { readEncodedClass, readSentObject } from "./objects.js";

type ReadMembers = (members: readonly Type[], written: Written | undefined) => Shape;

/** Reads an inferred type together with the types that inference merged into it. */
function readInferred(
  engine: Engine,
  members: readonly Type[],
  written: Written,
  values: readonly ts.Node[],
  read: ReadMembers,
): Shape {
  const { Object: ObjectType, StructuredType } = engine.TypeFlags;
  const origins = originsOf(engine, values);
  const items = origins.flatMap((origin) => itemsIn(engine, origin));
  const own: Written = { ...written, values: undefined, itemValues: items.length > 0 ? items : undefined };
  const filled = origins.filter((origin) => !isEmptyLiteral(engine, origin));
  if (origins.length < 2 && filled.length === origins.length) return read(members, own);

  const typesAt = (origin: ts.Node): readonly Type[] => membersOf(engine, engine.awaitedTypeOf(engine.typeAt(origin)));
  const given = filled.flatMap((origin) => typesAt(origin).map((type) => ({ type, origin })));
  // `find() ?? {}` is inferred as `{}`, which says nothing of what `find` gives.
  const wasSwallowed =
    members.some((member) => isEmptyType(engine, member)) && !given.some(({ type }) => isEmptyType(engine, type));
  const kept = wasSwallowed ? members.filter((member) => !isEmptyType(engine, member)) : members;
  // The checker gives a literal several types, which all have its symbol.
  const isKept = (type: Type): boolean => {
    const symbol = type.flags & ObjectType ? engine.symbolOfType(type) : undefined;
    const isLiteral = symbol !== undefined && (symbol.flags & engine.SymbolFlags.ObjectLiteral) !== 0;
    return kept.some((member) => member === type || (isLiteral && engine.symbolOfType(member) === symbol));
  };
  // An open `Page<T>` beside the result's own `Page<User>` would stand for a page of anything.
  const candidates = given.filter(
    ({ type, origin }) => wasSwallowed || (type.flags & StructuredType && !mayBeOpen(engine, type, origin)),
  );
  const lost = [...new Set(candidates.map(({ type }) => type))].filter((type) => !isKept(type));
  // What comes straight from `new` is of no subclass.
  const unsure = given.filter(({ origin }) => !engine.is(origin, "NewExpression")).map(({ type }) => type);
  const hiddenKey = findHiddenKey(engine, lost, unsure);
  if (hiddenKey !== undefined) return invalid(problems.mergedResult(hiddenKey));
  const shapes = [kept, ...lost.map((type) => [type])].flatMap((types) => (types.length > 0 ? read(types, own) : []));
  return unionOf(filled.length < origins.length ? [...shapes, { kind: "object", properties: [] }] : shapes);
}

/** A reader of types as they are sent to a model. */
export function createResultReader(engine: Engine, resolve: Resolve, codecs: readonly Codec[] = []): Reader {
  const { StructuredType, ESSymbolLike } = engine.TypeFlags;
  return createReader(engine, resolve, codecs, {
    readObject: readSentObject,
    readCoded: readEncodedClass,
    readMembers(all, written, read) {
      const members = all.filter((member) => !(member.flags & ESSymbolLike) && !isCallable(engine, member));
      if (members.length === 0) return OPAQUE;
      const values = members.some(({ flags }) => flags & StructuredType) && written?.values;
      if (written && values) return readInferred(engine, members, written, values, read);
      return read(members.length === all.length ? all : members, written);
    },
  });
}
