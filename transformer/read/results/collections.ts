// The built-ins that only a result may hold, and the subclasses of the collections.
import type { Engine, Type } from "../../engines/engine.js";
import { type Shape, unionOf } from "../../shape.js";
import { type Member, memberNamed, resultOf } from "../types/members.js";
import { inherits } from "../types/objects.js";
import { type Reader, readSlot } from "../types/reader.js";
import { builtInName, readMap } from "../types/structures.js";
import { typeArgumentOf, type Written } from "../types/written.js";

function firstParameterOf(engine: Engine, type: Type, method: string): Type | undefined {
  const member = memberNamed(engine, type, method);
  const parameter = member && engine.signaturesOf(engine.typeOfSymbol(member))[0]?.parameters[0];
  return parameter && engine.typeOfSymbol(parameter);
}

function readNamed(reader: Reader, type: Type, written: Written | undefined): Shape | undefined {
  const { engine } = reader;
  const item = (): Shape => readSlot(reader, engine.typeArgumentsOf(type)[0] as Type, typeArgumentOf(written, 0));
  switch (builtInName(engine, type)) {
    case "RegExp":
      return { kind: "string" };
    case "ArrayBuffer":
      return { kind: "instance", of: "Uint8Array" };
    case "Iterable":
      return { kind: "array", item: item() };
    case "ArrayLike":
      return unionOf([
        { kind: "array", item: item() },
        {
          kind: "object",
          properties: [{ name: "length", shape: { kind: "number" }, optional: false }],
          rest: { value: item() },
        },
      ]);
    default:
      return undefined;
  }
}

export function readCollection(
  reader: Reader,
  type: Type,
  members: readonly Member[],
  written: Written | undefined,
): Shape | undefined {
  const { engine } = reader;
  if (!members.some(({ isBuiltIn }) => isBuiltIn)) return undefined;
  const named = readNamed(reader, type, written);
  if (named) return named;
  if (inherits(members, "getUTCDay")) return { kind: "instance", of: "Date" };
  const index =
    inherits(members, "lastIndexOf") &&
    engine.indexSignaturesOf(type).find(({ key }) => key.flags & engine.TypeFlags.Number);
  if (index) return { kind: "array", item: readSlot(reader, index.value, undefined) };
  if (!inherits(members, "size") && !inherits(members, "forEach")) return undefined;

  // A mapped type such as `DeepReadonly<Map<K, V>>` has lost the signatures of the methods.
  const source = (engine.isMapped(type) && engine.sourceOfMapped(type)) || type;
  const key = firstParameterOf(engine, source, "has");
  const get = memberNamed(engine, source, "get");
  const value = get && resultOf(engine, get);
  if (!key) return undefined;
  const keys = readSlot(reader, key, undefined);
  return value ? readMap(reader, keys, reader.read(value, undefined)) : { kind: "array", item: keys };
}
