// Under `any` a value is sent whole, so that must be the author's choice and not an accident of inference.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import type { Flaw } from "../../shape.js";
import {
  accessedKey,
  findAll,
  hasModifier,
  isCast,
  isFunction,
  isName,
  nameOf,
  nameText,
  ownerOfAccess,
  returnedBy,
} from "../../syntax.js";
import { declaredMembersOf } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { itemsIn, originsOf } from "./inference.js";

/** Longer source is not quoted in a message. */
const LONGEST_QUOTED = 60;

/** How far a type is searched. One such as `Nested<T> = T | Nested<T[]>[]` has no end. */
const MOST_TYPES = 50;

/** The types of what a list, tuple, set or map holds; `undefined` for any other type. */
function heldBy(engine: Engine, type: Type): readonly Type[] | undefined {
  if (!(type.flags & engine.TypeFlags.Object)) return undefined;
  if (/^(Readonly)?(Array|Set|Map)$/.test(builtInName(engine, type) ?? "")) return engine.typeArgumentsOf(type);
  return engine.elementsOf(type)?.map((element) => element.type);
}

/** Whether a type, or what it is a list of, has one of these flags. */
function isOrLists(engine: Engine, type: Type, flags: number, seen = new Set<Type>()): boolean {
  if (type.flags & flags) return true;
  if (!(type.flags & engine.TypeFlags.StructuredType) || seen.has(type) || seen.size > MOST_TYPES) return false;
  seen.add(type);
  return membersOf(engine, type).some((member) =>
    heldBy(engine, member)?.some((held) => isOrLists(engine, held, flags, seen)),
  );
}

/** Whether a value of this type may carry keys that the type lacks. A literal of plain values cannot. */
function mayHaveMore(engine: Engine, type: Type, seen = new Set<Type>()): boolean {
  const { SymbolFlags, TypeFlags } = engine;
  return membersOf(engine, type).some((member) => {
    if (member.flags & TypeFlags.Any) return true;
    if (!(member.flags & TypeFlags.StructuredType) || seen.has(member)) return false;
    if (seen.add(member).size > MOST_TYPES) return true;
    const isLiteral = (engine.symbolOfType(member)?.flags ?? 0) & SymbolFlags.ObjectLiteral;
    const parts = isLiteral ? declaredMembersOf(engine, member).map(engine.typeOfSymbol) : heldBy(engine, member);
    return parts ? parts.some((part) => mayHaveMore(engine, part, seen)) : !builtInName(engine, member);
  });
}

/** A cast states its `any`. A sum of `any`s is typed as one too, but is never an object. */
const mayBeAny = (engine: Engine, node: ts.Node): boolean =>
  isCast(engine, node) || (engine.is(node, "BinaryExpression") && engine.is(node.operatorToken, "PlusToken"));

/** Without `noImplicitAny`, `const rows = []` takes any items, though its type here says that it has none. */
function isFilledLater(engine: Engine, list: ts.Node): boolean {
  const isEmptyList = (node: ts.Node): boolean => {
    const [item, other] = heldBy(engine, engine.typeAt(node)) ?? [];
    return !!item && !other && !!(item.flags & engine.TypeFlags.Never);
  };
  const name = nameText(list) ?? nameOf(list.parent);
  const fills = (node: ts.Node): boolean => {
    const owner = /^(push|unshift)$/.test(accessedKey(engine, node) ?? "") ? ownerOfAccess(engine, node) : undefined;
    return !!owner && (nameText(owner) ?? nameOf(owner)) === name && isEmptyList(owner);
  };
  let scope = list;
  while (scope.parent && !isFunction(engine, scope)) scope = scope.parent;
  return name !== undefined && isEmptyList(list) && findAll(scope, fills).length > 0;
}

/** The first of some values that would be sent whole, under their joint type, though no cast says so. */
function findUnstated(engine: Engine, type: Type, values: readonly ts.Node[]): ts.Node | undefined {
  const { Any, Unknown, Never } = engine.TypeFlags;
  if (!isOrLists(engine, type, Any | Unknown | Never)) return undefined;
  for (const origin of originsOf(engine, values)) {
    if (isFilledLater(engine, origin)) return origin;
    const own = engine.awaitedTypeOf(engine.typeAt(origin));
    const items = itemsIn(engine, origin);
    const [itemType] = (items.length > 0 && heldBy(engine, own)) || [];
    if (itemType && isOrLists(engine, itemType, Any | Unknown)) {
      const item = findUnstated(engine, itemType, items);
      if (item) return item;
    } else if (isOrLists(engine, own, Any)) {
      if (!mayBeAny(engine, origin)) return origin;
      // One `return` that gives anything makes the whole result `unknown`, and the others' types are forgotten.
    } else if (type.flags & (Any | Unknown) && mayHaveMore(engine, own)) return origin;
  }
  return undefined;
}

const isJavaScript = (engine: Engine, node: ts.Node): boolean => (node.flags & engine.NodeFlags.JavaScriptFile) !== 0;

function askForReturnType(engine: Engine, fn: ts.Node, values: readonly ts.Node[], isStream: boolean): Problem {
  const isPromise = (value: ts.Node): boolean => engine.awaitedTypeOf(engine.typeAt(value)) !== engine.typeAt(value);
  const isAsync = hasModifier(engine, fn, "AsyncKeyword") || values.some(isPromise);
  const type = isStream ? "AsyncGenerator<unknown>" : isAsync ? "Promise<unknown>" : "unknown";
  return problems.unstatedAny(
    isJavaScript(engine, fn)
      ? `Write \`/** @returns {${type}} */\` directly before the function`
      : `Add \`: ${type}\` after the function's parameters`,
  );
}

/** For a function that has no return type. `values` are what it returns or yields. */
export function findUnstatedResult(
  engine: Engine,
  fn: ts.Node,
  type: Type,
  values: readonly ts.Node[],
  isStream: boolean,
): Flaw | undefined {
  // An `any` may also come from no value that can be seen, as from `yield*` or a function with no body.
  const isUnexplained =
    type.flags & engine.TypeFlags.Any && !originsOf(engine, values).some((origin) => mayBeAny(engine, origin));
  const place = findUnstated(engine, type, values) ?? (isUnexplained && fn);
  return place ? { problem: askForReturnType(engine, fn, values, isStream), place } : undefined;
}

function askForCast(engine: Engine, declaration: ts.Node, value: ts.Node): Problem {
  const source = value.getText();
  const text = source.length > LONGEST_QUOTED || /[\r\n]/.test(source) ? "…" : source;
  const isTight = isName(engine, value) || engine.is(value, "CallExpression", "AwaitExpression");
  const cast = isJavaScript(engine, value)
    ? `/** @type {unknown} */ (${text})`
    : `${isTight ? text : `(${text})`} as unknown`;
  const key = (declaration as ts.PropertyAssignment).name.getText();
  return problems.unstatedAny(`Write \`${key}: ${cast}\``);
}

/** For a property that an object literal declares, or a getter. */
export function findUnstatedProperty(engine: Engine, type: Type, declarations: readonly ts.Node[]): Flaw | undefined {
  if (!isOrLists(engine, type, engine.TypeFlags.Any | engine.TypeFlags.Unknown | engine.TypeFlags.Never))
    return undefined;
  for (const declaration of declarations) {
    const isGetter =
      engine.is(declaration, "GetAccessor") && !engine.typeNodeOf(declaration) && !isThirdParty(declaration);
    if (isGetter) return findUnstatedResult(engine, declaration, type, returnedBy(engine, declaration), false);
    if (!engine.is(declaration, "PropertyAssignment", "ShorthandPropertyAssignment")) continue;
    const value = (declaration as ts.PropertyAssignment).initializer ?? declaration.name;
    // A mapped type such as zod's keeps the declaration, but gives the property a type that its value does not have.
    if (findUnstated(engine, engine.typeAt(value), [value]))
      return { problem: askForCast(engine, declaration, value), place: declaration };
  }
  return undefined;
}
