import type { Type } from "../../engines/engine.js";
import { CONTEXT_MARK } from "../types/members.js";
import { membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import type { Parameter } from "./parameters.js";

/** The source of a parameter that the caller supplies, and the model never sees. `docType` is its `@param {type}`. */
export function hiddenSourceOf(
  { engine, resolve }: Reader,
  parameter: Parameter,
  docType: string | undefined,
): string | undefined {
  const { type, optional, declaration } = parameter;
  const node = declaration && engine.typeNodeOf(declaration);
  const members = membersOf(engine, type).filter(({ flags }) => !(flags & engine.TypeFlags.Null));
  const objects = members.filter(({ flags }) => flags & engine.TypeFlags.StructuredType);
  const isSignal = objects.some((member) => builtInName(engine, member) === "AbortSignal");
  if (isSignal ? members.length === 1 : !node && docType === "AbortSignal") return "@signal";

  const isMarked = (member: Type): boolean =>
    !builtInName(engine, member) &&
    !engine.elementsOf(member) &&
    engine.propertiesOf(member).some(({ name }) => name === CONTEXT_MARK);
  // `Context<any>` is just `any` to the checker, so the source has to be asked as well.
  const isContext = objects.some(isMarked) || (node ? resolve({ node }).isContext : docType?.startsWith("Context<"));
  if (!isContext) return undefined;
  return optional ? "@context?" : "@context";
}
