// Under `any` a value is sent whole, so that must be the author's choice and not an accident of inference.
import type * as ts from "typescript";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type, TypeSymbol } from "../../engines/engine.js";
import type { Flaw, Property } from "../../shape.js";
import {
  accessedKey,
  declarationsAt,
  findAll,
  hasModifier,
  isAssignment,
  isCast,
  isFunction,
  isName,
  nameOf,
  nameText,
  originOf,
  ownerOfAccess,
  returnedBy,
  signatureAt,
} from "../../syntax.js";
import { itemsIn, originsOf } from "./inference.js";
import {
  hasWholePart,
  heldBy,
  isContradiction,
  isOrLists,
  isOrWrapsUnknown,
  isUntypedRecord,
  mayHaveMore,
} from "./whole-types.js";

/** Longer source is not quoted in a message. */
const LONGEST_QUOTED = 60;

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

/** Whether an expression puts objects into a record, by `{ [key]: value }`, `record[key] = value` or `record = value`. */
function storesObjects(engine: Engine, record: ts.Node): boolean {
  const name = engine.is(record, "Identifier") ? record.text : undefined;
  function storedBy(node: ts.Node): ts.Node | undefined {
    if (engine.is(node, "PropertyAssignment"))
      return !name && engine.is(node.name, "ComputedPropertyName") ? node.initializer : undefined;
    if (!isAssignment(engine, node)) return undefined;
    const owner = ownerOfAccess(engine, node.left) ?? (name && node.left);
    return owner && (!name || nameText(owner) === name) ? node.right : undefined;
  }
  const isObject = (value: ts.Node): boolean => !mayBeAny(engine, value) && mayHaveMore(engine, engine.typeAt(value));
  const stores = findAll(name ? scopeOf(engine, record) : record, (node) => !!storedBy(node));
  return stores.some((node) => isObject(storedBy(node) as ts.Node));
}

const isCall = (engine: Engine, node: ts.Node): node is ts.CallExpression | ts.NewExpression =>
  engine.is(node, "CallExpression", "NewExpression");

const statesItsType = (engine: Engine, node: ts.Node): boolean =>
  isCast(engine, node) || (isCall(engine, node) && !!node.typeArguments);

const awaitedTypeAt = (engine: Engine, node: ts.Node): Type => engine.awaitedTypeOf(engine.typeAt(node));

/** Whether the author wrote a declaration's type so that a part is sent whole. A `catch` allows no other, so that is no choice. */
function declaresWhole(engine: Engine, declaration: ts.Node): boolean {
  if (isThirdParty(declaration) || engine.is(declaration.parent, "CatchClause")) return false;
  if (engine.is(declaration, "BindingElement")) return !!engine.typeNodeOf(declaration.parent.parent);
  const annotation = engine.typeNodeOf(declaration);
  return !!annotation && hasWholePart(engine, awaitedTypeAt(engine, annotation));
}

/** What a value takes its type from: its initialiser, the object that it is read from, or a generic call's arguments. */
function inputsOf(engine: Engine, value: ts.Node, callee: ts.SignatureDeclaration | undefined): ts.Node[] {
  const initial = originOf(engine, value);
  if (initial !== value) return [initial];
  const owner = ownerOfAccess(engine, isCall(engine, value) ? value.expression : value);
  // The standard library's declarations are never read, so those count as generic.
  const isGeneric = !callee || !!callee.typeParameters || engine.is(value, "NewExpression");
  const given = ((isCall(engine, value) && isGeneric && value.arguments) || []).flatMap((each): ts.Node[] =>
    isFunction(engine, each) && !engine.typeNodeOf(each) ? returnedBy(engine, each) : [each],
  );
  return owner ? [owner, ...given] : given;
}

/** Whether a value, which has a part that is sent whole, came by that part though the author never wrote it. */
function isAccident(engine: Engine, value: ts.Node, type: Type, seen: Set<ts.Node>): boolean {
  if (isOrLists(engine, type, engine.TypeFlags.Any)) return !mayBeAny(engine, value);
  if (statesItsType(engine, value)) return false;
  if (isContradiction(engine, type) || (isUntypedRecord(engine, type) && storesObjects(engine, value))) return true;
  const callee = isCall(engine, value) ? engine.signatureOfCall(value)?.declaration : undefined;
  const declarations = isCall(engine, value) ? (callee ? [callee] : []) : declarationsAt(engine, value);
  if (declarations.some((each) => declaresWhole(engine, each))) return false;
  const inputs = inputsOf(engine, value, callee).filter(
    (input) =>
      originsOf(engine, [input]).some((origin) => isCall(engine, origin) && origin.typeArguments) ||
      hasWholePart(engine, signatureAt(engine, input)?.resultType() ?? awaitedTypeAt(engine, input)),
  );
  if (inputs.length > 0)
    return inputs.some((input) => findUnstated(engine, awaitedTypeAt(engine, input), [input], seen));
  // Nothing that the author wrote leads here. A type parameter that nothing decides becomes `unknown`, or its default.
  return isCall(engine, value) ? isOrWrapsUnknown(engine, type) : isOrLists(engine, type, engine.TypeFlags.Unknown);
}

/** The first of some values that would be sent whole, under their joint type, though the author did not say so. */
function findUnstated(
  engine: Engine,
  type: Type,
  values: readonly ts.Node[],
  seen = new Set<ts.Node>(),
): ts.Node | undefined {
  const { Any, Unknown, NonPrimitive } = engine.TypeFlags;
  if (!hasWholePart(engine, type)) return undefined;
  function unstatedIn(origin: ts.Node): ts.Node | undefined {
    if (isFilledLater(engine, origin)) return origin;
    const own = awaitedTypeAt(engine, origin);
    // One `return` that gives anything makes the whole result `unknown`, and the others' types are forgotten.
    if (!hasWholePart(engine, own))
      return type.flags & (Any | Unknown | NonPrimitive) && mayHaveMore(engine, own) ? origin : undefined;
    if (seen.has(origin)) return undefined;
    seen.add(origin);
    const items = itemsIn(engine, origin);
    const [itemType, second] = (items.length > 0 && heldBy(engine, own)) || [];
    if (!itemType) return isAccident(engine, origin, own, seen) ? origin : undefined;
    const isJoint = !second && hasWholePart(engine, itemType);
    return items.find((item) => findUnstated(engine, isJoint ? itemType : awaitedTypeAt(engine, item), [item], seen));
  }
  for (const origin of originsOf(engine, values)) {
    const found = unstatedIn(origin);
    if (found) return found;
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

/** A field with no annotation takes its type from its initialiser, or else from the constructor. In JavaScript it may only be assigned. */
function isUnstatedField(engine: Engine, field: ts.Node, type: Type): boolean {
  const isField = engine.is(field, "PropertyDeclaration", "Parameter") || isAssignment(engine, field);
  if (!isField || isThirdParty(field) || engine.typeNodeOf(field)) return false;
  const value = isAssignment(engine, field) ? field.right : (field as ts.PropertyDeclaration).initializer;
  return value ? !!findUnstated(engine, type, [value]) : isOrLists(engine, type, engine.TypeFlags.Any);
}

const askForFieldType = (engine: Engine, field: ts.Node, name: string): Problem =>
  problems.unstatedAny(
    isJavaScript(engine, field)
      ? "Write `/** @type {unknown} */` before the field"
      : `Declare it as \`${name}: unknown\``,
  );

/** For a property whose type nobody wrote: an object literal's, a getter, a class's field, or the `reason` of `Promise.allSettled`. */
export function findUnstatedProperty(
  engine: Engine,
  symbol: TypeSymbol,
  declarations: readonly ts.Node[],
): Property["unstated"] {
  const { Any, Unknown, Never } = engine.TypeFlags;
  const type = engine.typeOfSymbol(symbol);
  if (type.flags & Any && declarations.length === 0 && engine.isFromStandardLibrary(symbol))
    return { problem: problems.unstatedAny("Write a return type that gives it the type `unknown`"), place: undefined };
  const isOpen = isOrLists(engine, type, Any | Unknown | Never);
  for (const declaration of declarations) {
    if (engine.is(declaration, "PropertyAssignment", "ShorthandPropertyAssignment")) {
      const value = (declaration as ts.PropertyAssignment).initializer ?? declaration.name;
      if (isContradiction(engine, type)) return { problem: problems.contradictoryResult(), place: declaration };
      // A mapped type such as zod's keeps the declaration, but gives the property a type that its value does not have.
      if (findUnstated(engine, isOpen ? engine.typeAt(value) : type, [value]))
        return { problem: askForCast(engine, declaration, value), place: declaration };
    } else if (engine.is(declaration, "GetAccessor")) {
      if (!engine.typeNodeOf(declaration) && !isThirdParty(declaration))
        return findUnstatedResult(engine, declaration, type, returnedBy(engine, declaration), false);
    } else if (isUnstatedField(engine, declaration, type))
      return { problem: askForFieldType(engine, declaration, symbol.name), place: declaration };
  }
  return undefined;
}
