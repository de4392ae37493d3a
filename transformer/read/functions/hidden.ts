import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import type { Engine, Type } from "../../engines/engine.js";
import { CALLER_MARK, CONTEXT_MARK } from "../types/members.js";
import { membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import type { TracedParameter } from "./counterparts.js";
import type { Parameter } from "./parameters.js";

const valuesOf = (engine: Engine, type: Type): Type[] =>
  membersOf(engine, type).filter(({ flags }) => !(flags & engine.TypeFlags.Null));

const hasMark = (engine: Engine, type: Type, mark: string): boolean =>
  (type.flags & engine.TypeFlags.StructuredType) !== 0 &&
  !builtInName(engine, type) &&
  !engine.elementsOf(type) &&
  engine.propertiesOf(type).some(({ name }) => name === mark);

/** Whether one declaration of a parameter marks it as `Context<T>`. */
export function isContext({ engine, resolve }: Reader, { type, declaration, isRest }: Parameter): boolean {
  const isMarked = (member: Type): boolean => hasMark(engine, member, CONTEXT_MARK);
  const node = declaration && engine.typeNodeOf(declaration);
  // `Context<any>` is just `any` to the checker, so the source has to be asked as well.
  return (
    !isRest && (valuesOf(engine, type).some(isMarked) || (node !== undefined && resolve({ node }).isContext === true))
  );
}

/** The source of a parameter that the caller supplies, and the model never sees. `docType` is its `@param {type}`. */
export function hiddenSourceOf(
  reader: Reader,
  parameter: TracedParameter,
  docType: string | undefined,
): string | undefined {
  const { engine } = reader;
  const { type, optional, declaration, counterparts } = parameter;
  const untypedAs = declaration && engine.typeNodeOf(declaration) ? undefined : docType;
  const members = valuesOf(engine, type);
  const isSignal = members.some((member) => builtInName(engine, member) === "AbortSignal");
  if (isSignal ? members.length === 1 : untypedAs === "AbortSignal") return "@signal";
  const isMarked =
    isContext(reader, parameter) ||
    counterparts.some((each) => (each.type !== type || each.declaration !== declaration) && isContext(reader, each));
  if (untypedAs?.startsWith("Context<") || isMarked) return optional ? "@context?" : "@context";
  return members.length === 1 && hasMark(engine, members[0] as Type, CALLER_MARK) ? "@caller" : undefined;
}

/** Whether an argument comes from the caller. */
export const isSupplied = (source: ArgumentSource | undefined): boolean =>
  typeof source === "string" && source.startsWith("@");
