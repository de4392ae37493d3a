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
  isAssignment,
  isCast,
  isFunction,
  isName,
  nameOf,
  nameText,
  ownerOfAccess,
  returnedBy,
} from "../../syntax.js";
import { declaredMembersOf } from "../types/members.js";
import { constituentsOf, membersOf } from "../types/reader.js";
import { builtInName } from "../types/structures.js";
import { isEmptyType, itemsIn, originsOf } from "./inference.js";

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

/** Whether a type, or what it is a list of, passes a test. */
function isOrHolds(engine: Engine, type: Type, test: (type: Type) => boolean, seen = new Set<Type>()): boolean {
  if (test(type)) return true;
  if (!(type.flags & engine.TypeFlags.StructuredType) || seen.has(type) || seen.size > MOST_TYPES) return false;
  seen.add(type);
  return membersOf(engine, type).some(
    (member) => test(member) || heldBy(engine, member)?.some((held) => isOrHolds(engine, held, test, seen)),
  );
}

const isOrLists = (engine: Engine, type: Type, flags: number): boolean =>
  isOrHolds(engine, type, (each) => !!(each.flags & flags));

const isLiteralType = (engine: Engine, type: Type): boolean =>
  !!(
    type.flags & engine.TypeFlags.Object && (engine.symbolOfType(type)?.flags ?? 0) & engine.SymbolFlags.ObjectLiteral
  );

/** Whether a value of this type may carry keys that the type lacks. A literal of plain values cannot. */
function mayHaveMore(engine: Engine, type: Type, seen = new Set<Type>()): boolean {
  const { TypeFlags } = engine;
  return membersOf(engine, type).some((member) => {
    if (member.flags & TypeFlags.Any) return true;
    if (!(member.flags & TypeFlags.StructuredType) || seen.has(member)) return false;
    if (seen.add(member).size > MOST_TYPES) return true;
    const parts = isLiteralType(engine, member)
      ? declaredMembersOf(engine, member).map(engine.typeOfSymbol)
      : heldBy(engine, member);
    return parts ? parts.some((part) => mayHaveMore(engine, part, seen)) : !builtInName(engine, member);
  });
}

/** A cast states its `any`. A sum of `any`s is typed as one too, but is never an object. */
const mayBeAny = (engine: Engine, node: ts.Node): boolean =>
  isCast(engine, node) || (engine.is(node, "BinaryExpression") && engine.is(node.operatorToken, "PlusToken"));

const scopeOf = (engine: Engine, node: ts.Node): ts.Node =>
  node.parent && !isFunction(engine, node) ? scopeOf(engine, node.parent) : node;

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
  return name !== undefined && isEmptyList(list) && findAll(scopeOf(engine, list), fills).length > 0;
}

/** A record that starts as `{}`, as in a `reduce`, keeps that type. One with a computed key may be a record of `any`. */
const isUntypedRecord = (engine: Engine, type: Type): boolean =>
  isEmptyType(engine, type) ||
  (isLiteralType(engine, type) &&
    engine.indexSignaturesOf(type).some(({ value }) => isOrLists(engine, value, engine.TypeFlags.Any)));

/** Whether an expression puts objects into a record, by `{ [key]: value }` or `record[key] = value`. */
function storesObjects(engine: Engine, record: ts.Node): boolean {
  const name = engine.is(record, "Identifier") ? record.text : undefined;
  function storedBy(node: ts.Node): ts.Node | undefined {
    if (engine.is(node, "PropertyAssignment"))
      return !name && engine.is(node.name, "ComputedPropertyName") ? node.initializer : undefined;
    if (!isAssignment(engine, node)) return undefined;
    const owner = ownerOfAccess(engine, node.left);
    return owner && (!name || nameText(owner) === name) ? node.right : undefined;
  }
  const isObject = (value: ts.Node): boolean => !mayBeAny(engine, value) && mayHaveMore(engine, engine.typeAt(value));
  const stores = findAll(name ? scopeOf(engine, record) : record, (node) => !!storedBy(node));
  return stores.some((node) => isObject(storedBy(node) as ts.Node));
}

/** Whether a type argument has made a property `any` or `unknown`, as in the `Ok<any>` that `ok(JSON.parse(text))` gives. */
function wrapsAny(engine: Engine, type: Type): boolean {
  if (!(type.flags & engine.TypeFlags.Object) || builtInName(engine, type)) return false;
  const { Any, Unknown, TypeParameter } = engine.TypeFlags;
  const holdsArgument = (node: ts.Node): boolean =>
    isOrLists(engine, engine.typeAt((node as ts.PropertySignature).name ?? node), TypeParameter);
  return declaredMembersOf(engine, type).some(
    (member) =>
      !(member.flags & engine.SymbolFlags.Method) &&
      isOrLists(engine, engine.typeOfSymbol(member), Any | Unknown) &&
      engine.declarationsOf(member).some(holdsArgument),
  );
}

/** Whether a call's type arguments are inferred from an `any` that no cast states. */
const isGivenAny = (engine: Engine, call: ts.Node): boolean =>
  engine.is(call, "CallExpression", "NewExpression") &&
  !call.typeArguments &&
  !!call.arguments?.some((given) => findUnstated(engine, engine.typeAt(given), [given]));

/** The first of some values that has an `any` or a `{}` inside it by such an accident. */
function findUnstatedWithin(engine: Engine, type: Type, values: readonly ts.Node[]): ts.Node | undefined {
  if (!isOrHolds(engine, type, (each) => isUntypedRecord(engine, each) || wrapsAny(engine, each))) return undefined;
  return originsOf(engine, values).find((origin) => {
    if (isCast(engine, origin)) return false;
    const own = engine.awaitedTypeOf(engine.typeAt(origin));
    const [itemType] = heldBy(engine, own) ?? [];
    return (
      (itemType && findUnstatedWithin(engine, itemType, itemsIn(engine, origin))) ||
      (isUntypedRecord(engine, own) && storesObjects(engine, origin)) ||
      (isOrHolds(engine, own, (each) => wrapsAny(engine, each)) && isGivenAny(engine, origin))
    );
  });
}

/** In a generic function, `{ ...user, password: undefined }` is typed as an intersection that no value can have. */
const isContradiction = (engine: Engine, type: Type): boolean =>
  isOrHolds(
    engine,
    type,
    (each) =>
      membersOf(engine, each).length === 0 &&
      constituentsOf(engine, each).some(({ flags }) => flags & engine.TypeFlags.Intersection),
  );

/** The first of some values that would be sent whole, under their joint type, though no cast says so. */
function findUnstated(engine: Engine, type: Type, values: readonly ts.Node[]): ts.Node | undefined {
  const { Any, Unknown, Never } = engine.TypeFlags;
  if (!isOrLists(engine, type, Any | Unknown | Never)) return findUnstatedWithin(engine, type, values);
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
  if (isContradiction(engine, type)) return { problem: problems.contradictoryResult(), place: fn };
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
  const isOpen = isOrLists(engine, type, engine.TypeFlags.Any | engine.TypeFlags.Unknown | engine.TypeFlags.Never);
  for (const declaration of declarations) {
    const isGetter =
      engine.is(declaration, "GetAccessor") && !engine.typeNodeOf(declaration) && !isThirdParty(declaration);
    if (isGetter) return findUnstatedResult(engine, declaration, type, returnedBy(engine, declaration), false);
    if (!engine.is(declaration, "PropertyAssignment", "ShorthandPropertyAssignment")) continue;
    const value = (declaration as ts.PropertyAssignment).initializer ?? declaration.name;
    if (isContradiction(engine, type)) return { problem: problems.contradictoryResult(), place: declaration };
    // A mapped type such as zod's keeps the declaration, but gives the property a type that its value does not have.
    if (findUnstated(engine, isOpen ? engine.typeAt(value) : type, [value]))
      return { problem: askForCast(engine, declaration, value), place: declaration };
  }
  return undefined;
}
