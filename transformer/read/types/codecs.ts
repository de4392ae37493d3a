// Finds the codec that serves a type. It goes by the class's symbol, so a look-alike is never taken for it.
import type { Engine, Type } from "../../engines/engine.js";
import type { CodecShape, Shape } from "../../shape.js";
import { basesOf } from "../../syntax.js";
import { declaredMembersOf, isMarker, isPrivate, listMembers, memberNamed } from "./members.js";

export type Encoded = Pick<CodecShape, "shape" | "isStated">;

/** One entry of the `codecs` option. */
export interface Codec {
  index: number;
  /** The class that it serves. */
  type: Type;
  /** The return types of `decode` and `encode`. */
  makes: Type | undefined;
  gives: Type | undefined;
  /** What `decode` takes and `encode` gives. They may hold other codecs' classes, so they are read on request. */
  decoded: (() => Shape) | undefined;
  encoded: (() => Encoded) | undefined;
}

/** Whether a type is an instance of the class that a codec serves, with whatever type arguments. */
export function isOfClass(engine: Engine, served: Type, type: Type): boolean {
  const symbol = type.flags & engine.TypeFlags.Object ? engine.symbolOfType(type) : undefined;
  if (!symbol || symbol !== engine.symbolOfType(served)) return false;
  // The class itself, as `typeof Money`, has the same symbol as its instances.
  return !declaredMembersOf(engine, type).some(({ flags }) => flags & engine.SymbolFlags.Prototype);
}

/** A codec for `Page<unknown>` is meant for every page, and one for `Page<User>` only for that. */
export function isSameClass(engine: Engine, served: Type, type: Type): boolean {
  if (!isOfClass(engine, served, type)) return false;
  const { Any, Unknown, TypeParameter } = engine.TypeFlags;
  const given = engine.typeArgumentsOf(type);
  return engine
    .typeArgumentsOf(served)
    .every((wanted, index) => wanted.flags & (Any | Unknown | TypeParameter) || wanted === given[index]);
}

/** The type arguments of a use that a codec knows nothing of, as the `User` of `Page<User>` is to one for `Page<unknown>`. */
export function erasedArgumentsOf(engine: Engine, served: Type, type: Type): Type[] {
  const { Any, Unknown } = engine.TypeFlags;
  const known = engine.typeArgumentsOf(served);
  return engine
    .typeArgumentsOf(type)
    .filter((given, index) => known[index] && known[index] !== given && !(given.flags & (Any | Unknown)));
}

/** The class under a brand, or under a mapped type that keeps all of it, as `Readonly` does and `Pick` does not. */
function undisguised(engine: Engine, type: Type): Type {
  if (type.flags & engine.TypeFlags.Intersection) {
    const hasContent = (part: Type): boolean =>
      listMembers(engine, part, undefined).some((member) => !isMarker(engine, member, type));
    const [only, other] = engine.partsOf(type).filter(hasContent);
    return only && !other ? undisguised(engine, only) : type;
  }
  const source = engine.isMapped(type) ? engine.sourceOfMapped(type) : undefined;
  const keepsAll =
    source &&
    declaredMembersOf(engine, source).every(
      (member) => memberNamed(engine, type, member.name) || isPrivate(engine, engine.declarationsOf(member)),
    );
  return keepsAll ? undisguised(engine, source) : type;
}

/** The codec of this very class. Only that can make one. */
export function codecOf(engine: Engine, codecs: readonly Codec[], type: Type): Codec | undefined {
  const own = codecs.length > 0 ? undisguised(engine, type) : type;
  return codecs.find((codec) => isSameClass(engine, codec.type, own));
}

/** Whether what `decode` has `made` is this very type. Nothing would check the number in a `Box<number>` that it gives as `Box<unknown>`. */
export function isMadeExactly(engine: Engine, made: Type, type: Type): boolean {
  const wanted = undisguised(engine, type);
  if (erasedArgumentsOf(engine, made, wanted).length === 0) return true;
  // An argument that only marks the type, as in `Id<User>`, makes no difference to this. Nor would any, beside an `any`.
  const hasAny = engine.typeArgumentsOf(made).some(({ flags }) => flags & engine.TypeFlags.Any);
  return !hasAny && engine.isAssignable(made, wanted);
}

/** A type and those that it extends, the nearest first. */
export function lineageOf(engine: Engine, type: Type): Type[] {
  const lineage = new Set([undisguised(engine, type)]);
  for (const each of lineage) {
    const declarations = engine.declarationsOf(engine.symbolOfType(each));
    for (const base of declarations.flatMap((node) => basesOf(engine, node)))
      lineage.add(undisguised(engine, engine.typeAt(base)));
  }
  return [...lineage];
}

/** The codec that can send a type: its own, or that of the nearest class that it extends. */
export function encoderOf(engine: Engine, codecs: readonly Codec[], type: Type): Codec | undefined {
  if (codecs.length === 0) return undefined;
  return lineageOf(engine, type)
    .map((each) => codecOf(engine, codecs, each))
    .find((codec) => codec?.encoded);
}
