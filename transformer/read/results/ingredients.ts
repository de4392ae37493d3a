// Finds the types that an object type was made from.
import type * as ts from "typescript";
import type { Engine, Type } from "../../engines/engine.js";
import { membersOf } from "../types/reader.js";

/** The `{ … }` or the `...rest` that made the values of this type. */
export function makerOf(engine: Engine, type: Type): ts.ObjectLiteralExpression | ts.BindingElement | undefined {
  const [maker] = type.flags & engine.TypeFlags.Object ? engine.declarationsOf(engine.symbolOfType(type)) : [];
  return maker && engine.is(maker, "ObjectLiteralExpression", "BindingElement") ? maker : undefined;
}

/** The types that a literal spreads, or that a `...rest` is taken from. */
export function typesCopiedBy(engine: Engine, maker: ts.ObjectLiteralExpression | ts.BindingElement): Type[] {
  const copied = engine.is(maker, "BindingElement")
    ? [maker.parent]
    : maker.properties.flatMap((each) => (engine.is(each, "SpreadAssignment") ? each.expression : []));
  return copied.flatMap((node) => membersOf(engine, engine.typeAt(node)));
}

/** The types that this one takes its properties from, by an intersection, a mapped type, a spread or a `...rest`. */
function ingredientsOf(engine: Engine, type: Type): readonly Type[] {
  if (type.flags & engine.TypeFlags.Intersection) return engine.partsOf(type);
  const source = engine.isMapped(type) && engine.sourceOfMapped(type);
  if (source) return membersOf(engine, source);
  const maker = makerOf(engine, type);
  return maker ? typesCopiedBy(engine, maker) : [];
}

/** A type and all that it is made from, apart from those that `isBarred` and what lies behind them. */
export function withIngredients(engine: Engine, type: Type, isBarred: (type: Type) => boolean): Type[] {
  const reached = new Set(isBarred(type) ? [] : [type]);
  for (const each of reached) {
    for (const ingredient of ingredientsOf(engine, each)) if (!isBarred(ingredient)) reached.add(ingredient);
  }
  return [...reached];
}
