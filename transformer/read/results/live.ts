// Something live, such as a stream or a promise, has no data to send until the function has waited for it or read it.
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import { declaredMembersOf, memberNamed } from "../types/members.js";
import { builtInName } from "../types/structures.js";

/** The methods that give each kind away. Only a library's count, since a user's own class may well have `send` and `close`. */
const LIBRARY_METHODS = [
  ["pipe", "on"],
  ["getReader"],
  ["getWriter"],
  ["arrayBuffer"],
  ["send", "close"],
  ["throwIfAborted"],
  ["deref"],
  // `Headers`, `URLSearchParams` and `FormData`.
  ["append", "get", "has"],
];

export const isSymbolMethod = ({ name }: TypeSymbol, wellKnown: string): boolean =>
  name.includes(`@${wellKnown}@`) || name.endsWith(`@${wellKnown}`);

/** Whether this is a stream, a `Blob` or the like, whose bytes have yet to be read. */
export const isReadable = (engine: Engine, type: Type): boolean =>
  ["pipe", "getReader", "stream"].some((name) => memberNamed(engine, type, name)) && isLive(engine, type);

/** An HTTP client's own class of headers has a `toJSON`, which gives the cookies and credentials. */
function isHeaders(engine: Engine, type: Type): boolean {
  if (type.flags & engine.TypeFlags.Intersection) return engine.partsOf(type).some((part) => isHeaders(engine, part));
  const symbol = engine.symbolOfType(type);
  const isNamedSo = symbol && symbol.flags & engine.SymbolFlags.Class && symbol.name.endsWith("Headers");
  return !!isNamedSo && engine.declarationsOf(symbol).every(isThirdParty);
}

export function isLive(engine: Engine, type: Type): boolean {
  const members = declaredMembersOf(engine, type);
  const methodNamed = (wanted: string): TypeSymbol | undefined =>
    members.find((member) => member.name === wanted && engine.signaturesOf(engine.typeOfSymbol(member)).length > 0);
  const isFromLibrary = (name: string): boolean => {
    const method = methodNamed(name);
    return !!method && engine.declarationsOf(method).every(isThirdParty);
  };
  const isList = (member: TypeSymbol): boolean => /Array$/.test(builtInName(engine, engine.typeOfSymbol(member)) ?? "");

  const name = builtInName(engine, type) ?? "";
  if (methodNamed("then") || isHeaders(engine, type) || /^(Weak(Map|Set)|(Async)?Iterator)$/.test(name)) return true;
  if (members.some((member) => isSymbolMethod(member, "iterator")) && methodNamed("next")) return true;
  // A page of an API's list can be iterated too, but it holds its rows.
  if (members.some((member) => isSymbolMethod(member, "asyncIterator"))) return !members.some(isList);
  return LIBRARY_METHODS.some((names) => names.every(isFromLibrary)) && !methodNamed("toJSON");
}
