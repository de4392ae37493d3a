// Lists the types that a value is made of, at any depth.
import type { Engine, Type } from "../../engines/engine.js";
import { entryTypesOf, isCallable, listMembers } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { isDataMember } from "./properties.js";
import { saysNothing, toJsonResultOf } from "./to-json.js";
import { heldBy } from "./whole-types.js";

/** How far a type is searched. */
const MOST_TYPES = 500;

/** The types of what is sent one level down: items, entries, properties, and what `toJSON` gives. */
function contentsOf(engine: Engine, type: Type): readonly Type[] {
  if (!(type.flags & engine.TypeFlags.StructuredType) || isCallable(engine, type)) return [];
  const held = heldBy(engine, type);
  if (held) return held;
  const name = builtInName(engine, type);
  if (name) return name === "Iterable" || name === "ArrayLike" ? engine.typeArgumentsOf(type).slice(0, 1) : [];
  const json = toJsonResultOf(engine, type);
  if (json && !saysNothing(engine, json)) return [json];
  const members = listMembers(engine, type, undefined).filter(({ isBuiltIn }) => !isBuiltIn);
  return [
    ...members
      .filter((each) => isDataMember(engine, each, members, type))
      .map(({ symbol }) => engine.typeOfSymbol(symbol)),
    ...entryTypesOf(engine, type),
  ];
}

/** Whether some types, or any within them, pass a test; `undefined` if they are too large to search. */
export function reaches(engine: Engine, roots: readonly Type[], test: (type: Type) => boolean): boolean | undefined {
  const reached = new Set(roots.flatMap((root) => membersOf(engine, root)));
  let objects = 0;
  for (const type of reached) {
    if (test(type)) return true;
    if (type.flags & engine.TypeFlags.StructuredType && ++objects > MOST_TYPES) return undefined;
    for (const each of contentsOf(engine, type)) for (const member of membersOf(engine, each)) reached.add(member);
  }
  return false;
}
