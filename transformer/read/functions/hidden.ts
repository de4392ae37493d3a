// The parameters that a model neither sees nor sets.
import type { ArgumentSource } from "../../../runtime/compiled/format.js";
import type { Engine, Type } from "../../engines/engine.js";
import { CALLER_MARK, CONTEXT_MARK } from "../types/members.js";
import { membersOf, type Reader } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import type { TracedParameter } from "./counterparts.js";
import { isSameParameter, type Parameter } from "./parameters.js";

/** The source of an `@internal` parameter. It picks no property, so the function is always given `undefined`. */
export const ALWAYS_ABSENT: ArgumentSource = { pick: [], optional: true };

/** What the caller supplies for a value of this type, if anything. */
function suppliedFor(engine: Engine, type: Type): "signal" | "context" | "caller" | undefined {
  if (!(type.flags & engine.TypeFlags.StructuredType)) return undefined;
  const builtIn = builtInName(engine, type);
  if (builtIn || engine.elementsOf(type)) return builtIn === "AbortSignal" ? "signal" : undefined;
  const properties = engine.propertiesOf(type);
  if (properties.some(({ name }) => name === CONTEXT_MARK)) return "context";
  return properties.some(({ name }) => name === CALLER_MARK) ? "caller" : undefined;
}

/** Whether one declaration of a parameter marks it as `Context<T>`. */
export function isContext({ engine, resolve }: Reader, { type, declaration, isRest }: Parameter): boolean {
  if (isRest) return false;
  if (membersOf(engine, type).some((member) => suppliedFor(engine, member) === "context")) return true;
  // `Context<any>` is just `any` to the checker, so the source has to be asked as well.
  const node = declaration && engine.typeNodeOf(declaration);
  return node !== undefined && resolve({ node }).isContext === true;
}

/** The source of a parameter that the caller supplies. `docType` is its `@param {type}`. */
export function suppliedSourceOf(
  reader: Reader,
  parameter: TracedParameter,
  docType: string | undefined,
): string | undefined {
  const { engine } = reader;
  const { type, optional, declaration, counterparts } = parameter;
  const untypedAs = docType && !(declaration && engine.typeNodeOf(declaration)) ? docType : undefined;
  const values = membersOf(engine, type).filter(({ flags }) => !(flags & engine.TypeFlags.Null));
  const supplied = values.length === 1 ? suppliedFor(engine, values[0] as Type) : undefined;
  if (supplied === "signal" || untypedAs === "AbortSignal") return "@signal";
  const isMarked =
    isContext(reader, parameter) ||
    counterparts.some((each) => !isSameParameter(each, parameter) && isContext(reader, each));
  if (isMarked || untypedAs?.startsWith("Context<")) return optional ? "@context?" : "@context";
  return supplied === "caller" ? "@caller" : undefined;
}
