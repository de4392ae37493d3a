// A codec says what may be sent of its class. These are the uses of the class for which it cannot say that.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import type { Engine, Type } from "../../engines/engine.js";
import { nameText } from "../../syntax.js";
import { type Codec, erasedArgumentsOf, isOfClass, lineageOf } from "../types/codecs.js";
import { isGeneric, membersOf, type Reader } from "../types/reader.js";
import { isEmptyType } from "./inference.js";
import { withIngredients } from "./ingredients.js";
import { reaches } from "./reachable.js";

/** `encode` gives the items of a `Page<User>` as `unknown` if it takes a `Page<unknown>`, and they would be sent whole. */
export function findErasedArgument(engine: Engine, codec: Codec, type: Type): Problem | undefined {
  const { Any, Unknown, NonPrimitive, StructuredType, Instantiable } = engine.TypeFlags;
  const uses = lineageOf(engine, type).filter((each) => isOfClass(engine, codec.type, each));
  const erased = uses.flatMap((use) => erasedArgumentsOf(engine, codec.type, use));
  const mayBeObject = (each: Type): boolean =>
    membersOf(engine, each).some(({ flags }) => flags & (StructuredType | Instantiable));
  const isWhole = (each: Type): boolean =>
    !!(each.flags & (Any | Unknown | NonPrimitive)) || isGeneric(engine, each) || isEmptyType(engine, each);
  return codec.gives && erased.some(mayBeObject) && (reaches(engine, [codec.gives], isWhole) ?? true)
    ? problems.otherTypeArguments(engine.typeText(type), engine.typeText(codec.type))
    : undefined;
}

/** `Pick` lists each key that is to be sent. So does an alias that is written as one. */
function isPick(engine: Engine, type: Type): boolean {
  const alias = engine.aliasOfType(type);
  const written = engine
    .declarationsOf(alias)
    .map((node) => engine.typeNodeOf(node) as ts.TypeReferenceNode | undefined);
  const names = [alias?.name, ...written.map((node) => nameText(node?.typeName))];
  // `Omit` is itself written as a `Pick`.
  return names.includes("Pick") && !names.includes("Omit");
}

/** For a type that no codec serves. If it is made from a codec's class, it would send what `encode` leaves out. */
export function findSkippedCodec({ engine, codecs }: Reader, type: Type): Problem | undefined {
  if (codecs.length === 0) return undefined;
  const sources = lineageOf(engine, type)
    .flatMap((each) => withIngredients(engine, each, (part) => isPick(engine, part)))
    .flatMap((each) => lineageOf(engine, each));
  const symbol = engine.isMapped(type) ? undefined : engine.symbolOfType(type);
  const isItself = (each: Type): boolean => each === type || (!!symbol && engine.symbolOfType(each) === symbol);
  for (const { type: served, gives } of codecs) {
    if (!gives || !sources.some((source) => isOfClass(engine, served, source))) continue;
    // `encode` itself may well give `Omit<User, "hash">`.
    if (!reaches(engine, [gives], isItself))
      return problems.skippedCodec(engine.typeText(type), engine.typeText(served));
  }
  return undefined;
}
