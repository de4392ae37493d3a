// The checker links a property of `{ [K in keyof T]: T[K] }` to its declaration in `T`. With any other keys, as in Kysely's
// `Updateable<T>`, it does not, so the link is made here: by the property's name, to each `T` whose `T[K]` gives the value.
import type * as ts from "typescript";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { basesOf } from "../../syntax.js";
import { bySourceOrder, declaredMembersOf, type Member, memberNamed } from "./members.js";

/** The types that an object type may take its properties from. */
function sourcesOf(engine: Engine, type: Type): readonly Type[] {
  if (type.flags & engine.TypeFlags.UnionOrIntersection) return engine.partsOf(type);
  if (engine.isMapped(type)) return engine.typesIndexedBy(type);
  const bases = engine.declarationsOf(engine.symbolOfType(type)).flatMap((each) => basesOf(engine, each));
  return bases.map((base) => engine.typeAt(base));
}

/** The types whose property of this name is that of `type`, and `type` itself first. */
function holdersOf(engine: Engine, type: Type, name: string): Set<Type> {
  const holders = new Set([type]);
  for (const holder of holders) {
    const symbol = memberNamed(engine, holder, name);
    const isSplit = holder.flags & engine.TypeFlags.Intersection;
    if (!symbol) holders.delete(holder);
    else if (isSplit || engine.declarationsOf(symbol).length === 0)
      for (const source of sourcesOf(engine, holder)) if (memberNamed(engine, source, name)) holders.add(source);
  }
  return holders;
}

/** The user's declarations that a property comes from, by way of any mapped types. */
export function originsOfProperty(engine: Engine, type: Type, name: string): ts.Declaration[] {
  const all = [...holdersOf(engine, type, name)].flatMap((each) =>
    engine.declarationsOf(memberNamed(engine, each, name)),
  );
  return [...new Set(all)].filter((each) => !isThirdParty(each)).sort(bySourceOrder);
}

/** A member with the declarations that a mapped type has hidden. */
export function withOrigins(engine: Engine, member: Member, owner: Type): Member {
  const { symbol, declarations } = member;
  const hasMappedPart = owner.flags & engine.TypeFlags.Intersection && engine.partsOf(owner).some(engine.isMapped);
  if (declarations.length > 0 && !hasMappedPart) return member;
  const hidden = originsOfProperty(engine, owner, symbol.name).filter((each) => !declarations.includes(each));
  return hidden.length > 0 ? { ...member, declarations: [...declarations, ...hidden], isTraced: true } : member;
}

/** The properties that a mapped type may have renamed to `name`: those of its sources that it does not keep as they are. */
export function renamedTo(engine: Engine, type: Type, name: string): { source: Type; symbol: TypeSymbol }[] {
  return [...holdersOf(engine, type, name)].flatMap((holder) => {
    const isUnlinked = engine.isMapped(holder) && engine.declarationsOf(memberNamed(engine, holder, name)).length === 0;
    const sources = isUnlinked ? sourcesOf(engine, holder) : [];
    if (sources.some((source) => memberNamed(engine, source, name))) return [];
    return sources.flatMap((source) =>
      declaredMembersOf(engine, source).flatMap((symbol) =>
        memberNamed(engine, holder, symbol.name) ? [] : { source, symbol },
      ),
    );
  });
}
