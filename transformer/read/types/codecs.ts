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
  /** What `decode` takes and `encode` gives. They may hold other codecs' classes, so they are read on request. */
  decoded: (() => Shape) | undefined;
  encoded: (() => Encoded) | undefined;
}

/** A codec for `Page<unknown>` serves every page, and one for `Page<User>` only that. */
export function isSameClass(engine: Engine, served: Type, type: Type): boolean {
  const symbol = type.flags & engine.TypeFlags.Object ? engine.symbolOfType(type) : undefined;
  if (!symbol || symbol !== engine.symbolOfType(served)) return false;
  // The class itself, as `typeof Money`, has the same symbol as its instances.
  if (declaredMembersOf(engine, type).some(({ flags }) => flags & engine.SymbolFlags.Prototype)) return false;
  const { Any, Unknown, TypeParameter } = engine.TypeFlags;
  const given = engine.typeArgumentsOf(type);
  return engine
    .typeArgumentsOf(served)
    .every((wanted, index) => wanted.flags & (Any | Unknown | TypeParameter) || wanted === given[index]);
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
  return keepsAll ? source : type;
}

/** The codec of this very class. Only that can make one. */
export function codecOf(engine: Engine, codecs: readonly Codec[], type: Type): Codec | undefined {
  const own = codecs.length > 0 ? undisguised(engine, type) : type;
  return codecs.find((codec) => isSameClass(engine, codec.type, own));
}

/** The codec that can send a type: its own, or that of the nearest class that it extends. */
export function encoderOf(engine: Engine, codecs: readonly Codec[], type: Type): Codec | undefined {
  if (codecs.length === 0) return undefined;
  const lineage = new Set([undisguised(engine, type)]);
  for (const each of lineage) {
    const codec = codecOf(engine, codecs, each);
    if (codec?.encoded) return codec;
    const declarations = engine.declarationsOf(engine.symbolOfType(each));
    for (const base of declarations.flatMap((node) => basesOf(engine, node))) lineage.add(engine.typeAt(base));
  }
  return undefined;
}
