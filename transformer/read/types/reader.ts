import type * as ts from "typescript";
import type { Engine, Type } from "../../engines/engine.js";
import { type Shape, unionOf } from "../../shape.js";
import type { Codec } from "./codecs.js";
import type { Sharing } from "./sharing.js";
import type { Resolve, Resolved, Written } from "./written.js";

/** What it takes to follow a written type. */
export interface ResolveContext {
  readonly engine: Engine;
  readonly resolve: Resolve;
}

/** What the parts of the type reader share while they read one file's calls. */
export interface Reader extends ResolveContext, Pick<Sharing, "skim" | "isSkimming" | "postpone"> {
  /** Arguments are read as a model must write them, and results as they are serialised. */
  readonly direction: "input" | "output";
  readonly codecs: readonly Codec[];
  /** Reads an object type that is no array, tuple or other built-in. */
  readObject(reader: Reader, type: Type, written: Resolved | undefined): Shape;
  /** Whether anything read so far was invalid. Until then, no shape needs to be searched for such parts. */
  hasMetInvalid: boolean;
  /** Reads a type less its `undefined`, which JSON has no way to say. */
  read(type: Type, written: Written | undefined): Shape;
}

/** The members of a union, or the type itself. */
export function constituentsOf(engine: Engine, type: Type): readonly Type[] {
  return type.flags & engine.TypeFlags.Union ? engine.partsOf(type) : [type];
}

/** The node itself, or where it names a type parameter, the argument that was written for that. */
export function concreteNodeOf({ engine, resolve }: ResolveContext, written: Written): ts.Node {
  return engine.typeAt(written.node).flags & engine.TypeFlags.TypeParameter ? resolve(written).node : written.node;
}

/** `string & { __brand: "Sku" }` is a string. */
function unbrand(engine: Engine, type: Type): Type {
  const { TypeFlags } = engine;
  if (!(type.flags & TypeFlags.Intersection)) return type;
  const [primitive, ...others] = engine
    .partsOf(type)
    .filter((part) => !(part.flags & (TypeFlags.Object | TypeFlags.NonPrimitive)));
  return primitive && others.length === 0 ? primitive : type;
}

const knownMembers = new WeakMap<Type, readonly Type[]>();

/** The constituents that JSON could carry, without their brands. A type always gives the same list. */
export function membersOf(engine: Engine, type: Type): readonly Type[] {
  let members = knownMembers.get(type);
  if (!members) {
    const { VoidLike, Never, Intersection } = engine.TypeFlags;
    const isPresent = (member: Type): boolean =>
      !(member.flags & (VoidLike | Never) || (member.flags & Intersection && engine.isImpossible(member)));
    members = [...new Set(constituentsOf(engine, type).map((member) => unbrand(engine, member)))].filter(isPresent);
    knownMembers.set(type, members);
  }
  return members;
}

export const admitsUndefined = (engine: Engine, type: Type): boolean =>
  constituentsOf(engine, type).some(({ flags }) => flags & engine.TypeFlags.VoidLike);

/** Reads a value that cannot be left out, such as an array's item, where a result's `undefined` becomes `null`. */
export function readSlot(reader: Reader, type: Type, written: Written | undefined): Shape {
  if (reader.direction === "input") return reader.read(type, written);
  // An intersection that contradicts itself still stands for real objects, which must not be sent whole.
  const hasValues = membersOf(reader.engine, type).length > 0 || !!(type.flags & reader.engine.TypeFlags.Intersection);
  if (!admitsUndefined(reader.engine, type)) return hasValues ? reader.read(type, written) : { kind: "any" };
  return unionOf([...(hasValues ? [reader.read(type, written)] : []), { kind: "null" }]);
}

/** `object` asks a model for any object, but as a result's type it promises nothing: an array is an `object` too. */
export function anyObject({ direction }: Reader): Shape {
  return direction === "input" ? { kind: "object", properties: [], rest: { value: { kind: "any" } } } : { kind: "any" };
}

/** Whether a type depends on a type parameter or on `this` for what its members are. */
export function isGeneric(engine: Engine, type: Type): boolean {
  const { Intersection, InstantiableNonPrimitive } = engine.TypeFlags;
  if (type.flags & Intersection) return engine.partsOf(type).some((part) => isGeneric(engine, part));
  return (type.flags & InstantiableNonPrimitive) !== 0;
}
