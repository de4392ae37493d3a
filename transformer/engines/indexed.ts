import type { Enums, Type } from "./engine.js";

/** A recursive conditional type gives new types without end. */
const MOST_TYPES = 100;

/** The `T` of each `T[K]` in a mapped type's value. The only operand of an indexed access is the type that it indexes. */
export function typesIndexedIn<Own extends Type>(
  { TypeFlags }: Enums,
  value: Own,
  operandsOf: (type: Own) => readonly Own[],
): Own[] {
  const [met, found] = [new Set([value]), new Set<Own>()];
  for (const type of met) {
    for (const operand of operandsOf(type)) {
      if (type.flags & TypeFlags.IndexedAccess && operand.flags & TypeFlags.StructuredType) found.add(operand);
      else if (operand.flags & TypeFlags.StructuredOrInstantiable && met.size < MOST_TYPES) met.add(operand);
    }
  }
  return [...found];
}
