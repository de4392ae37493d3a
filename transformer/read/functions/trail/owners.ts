// In `billing.refund`, the owner `billing` decides whether the member's declaration is known.
import type * as ts from "typescript";
import { isThirdParty } from "../../../diagnostics/report.js";
import type { Engine } from "../../../engines/engine.js";
import {
  boundKey,
  declarationsAt,
  hasModifier,
  isConstVariable,
  isFunction,
  isName,
  originOf,
  ownerOfAccess,
  returnedBy,
  skipTransparent,
  valueOfDeclaration,
} from "../../../syntax.js";
import { declarationsOfKey, isMember, isSignature } from "../../inheritance.js";
import type { Reach } from "./reach.js";

/** Whether a declaration describes code that the build does not see, so that there is nothing more to know of it. */
export function isAmbient(engine: Engine, node: ts.Node): boolean {
  if (engine.is(node, "SourceFile")) return node.isDeclarationFile;
  return hasModifier(engine, node, "DeclareKeyword") || isAmbient(engine, node.parent);
}

/** What a constructor sets its own class's property to, as in `this.remove = store.remove.bind(store)`. */
export function constructedValueOf(engine: Engine, assignment: ts.Node): ts.Node | undefined {
  const { left, right } = assignment as Partial<ts.BinaryExpression>;
  if (!left || !engine.is(ownerOfAccess(engine, left), "ThisKeyword")) return undefined;
  let holder = assignment;
  while (holder.parent && !(holder as ts.SignatureDeclaration).parameters) holder = holder.parent;
  return engine.is(holder, "Constructor") ? right : undefined;
}

/** What a pattern takes apart: a constant's value, or else the pattern stands for that. A variable's can be assigned. */
export function destructuredBy(engine: Engine, pattern: ts.Node): ts.Node | undefined {
  const { parent } = pattern;
  if (engine.is(parent, "BindingElement")) return destructuredBy(engine, parent.parent) && pattern;
  if (engine.is(parent, "Parameter")) return pattern;
  return isConstVariable(engine, parent) ? (parent.initializer ?? pattern) : undefined;
}

/** The declaration of a name's value. A pattern within another stands for the element that holds it. */
function declarationOf(engine: Engine, node: ts.Node): ts.Node | undefined {
  if (engine.is(node, "ObjectBindingPattern")) return node.parent;
  return isName(engine, node) ? declarationsAt(engine, node).find((each) => !isType(engine, each)) : undefined;
}

/** The literal, `new` expression, function, class or module that an expression is certain to be. */
function fixedValueOf(engine: Engine, reach: Reach, expression: ts.Node, passed: ts.Node[] = []): ts.Node | undefined {
  const { is } = engine;
  const node = skipTransparent(engine, expression);
  if (passed.includes(node)) return undefined;
  const next = (inner: ts.Node | undefined): ts.Node | undefined =>
    inner && fixedValueOf(engine, reach, inner, [...passed, node]);
  if (is(node, "NewExpression", "ClassExpression") || isFunction(engine, node)) return node;
  if (is(node, "ObjectLiteralExpression")) {
    const hasAnyKey = (value: ts.Node): boolean => engine.indexSignaturesOf(engine.typeAt(value)).length > 0;
    const isPlain = (member: ts.ObjectLiteralElementLike): boolean =>
      is(member, "SpreadAssignment")
        ? !!next(member.expression) && !hasAnyKey(member.expression)
        : !is(member.name, "ComputedPropertyName") || !hasAnyKey(node);
    return node.properties.every(isPlain) ? node : undefined;
  }
  if (is(node, "AwaitExpression")) return next(node.expression);
  if (is(node, "CallExpression")) {
    const callee = node.expression.getText();
    if (callee === "import" || callee === "require") return node;
    if (callee === "Object.freeze") return next(node.arguments[0]);
    const [returned, other] = returnedBy(engine, next(node.expression));
    return other ? undefined : next(returned);
  }
  let [declaration, owner] = [declarationOf(engine, node), ownerOfAccess(engine, node) as ts.Node | undefined];
  if (is(declaration, "BindingElement")) {
    const key = declaration.initializer ? undefined : boundKey(engine, declaration);
    owner = destructuredBy(engine, declaration.parent);
    [declaration] = owner && key ? declarationsOfKey(engine, engine.typeAt(owner), key) : [];
  }
  if (!declaration || (owner && !is(declaration, "PropertyDeclaration") && !next(owner))) return undefined;
  if (is(declaration, "SourceFile", "ModuleDeclaration", "ClassDeclaration") || isFunction(engine, declaration))
    return declaration;
  if (isMember(engine, declaration) && reach.assignmentsTo(declaration).length > 0) return undefined;
  return next(heldValueOf(engine, declaration));
}

export const isType = ({ is }: Engine, declaration: ts.Node): boolean =>
  is(declaration, "InterfaceDeclaration", "TypeAliasDeclaration");

/** The declarations of a member of the very object that the `owner` is; `undefined` where that object is not certain. */
export function fixedMembersOf(
  engine: Engine,
  reach: Reach,
  owner: ts.Node,
  key: string,
): readonly ts.Node[] | undefined {
  const value = fixedValueOf(engine, reach, owner);
  if (!value) return undefined;
  const isMade = engine.is(value, "ObjectLiteralExpression", "NewExpression");
  const written = isMade ? declarationsOfKey(engine, engine.typeAt(value), key) : [];
  // A module's members, and those that JavaScript adds by assignment, are known from the owner's type.
  const isOwn = (member: ts.Node): boolean => !isMade || isAssigned(engine, member);
  const members = written.length > 0 ? written : declarationsOfKey(engine, engine.typeAt(owner), key).filter(isOwn);
  // A spread takes its members from a type, which may be only an interface.
  return members.length === 0 || members.some((each) => isSignature(engine, each)) ? undefined : members;
}

/** The declaration that states the type of an owner. An item of a list has none, and may be of any class that looks alike. */
export function annotatedSourceOf(engine: Engine, owner: ts.Node): ts.Node | undefined {
  const node = originOf(engine, owner);
  if (engine.is(node, "ThisKeyword", "SuperKeyword", "CallExpression", "AwaitExpression")) return node;
  let declaration = declarationOf(engine, node);
  while (engine.is(declaration, "BindingElement")) declaration = declaration.parent.parent;
  if (!declaration || engine.typeNodeOf(declaration)) return declaration;
  const value = valueOfDeclaration(engine, declaration);
  return value && engine.is(skipTransparent(engine, value), "CallExpression", "AwaitExpression") ? value : undefined;
}

/** Whether the declaration of a member speaks for it, whichever object the `owner` turns out to be. */
export function isKnownMember(engine: Engine, member: ts.Node, owner: ts.Node): boolean {
  const { is } = engine;
  const { parent } = member;
  if (isThirdParty(member)) return true;
  const source = annotatedSourceOf(engine, owner);
  if (source && isConstVariable(engine, source) && isAmbient(engine, source)) return true;
  if (is(parent, "ClassDeclaration", "ClassExpression"))
    return source !== undefined || !hasModifier(engine, member, "StaticKeyword");
  // `run: Handler` is a place for any function, and `run(id: string)` or `run: (id: string) => …` declares one.
  const isMethod = is(member, "MethodSignature") || is(engine.typeNodeOf(member), "FunctionType");
  if (!isMethod && !heldValueOf(engine, member)) return false;
  return (
    source !== undefined || (is(member, "MethodSignature") && (isType(engine, parent) || isType(engine, parent.parent)))
  );
}

/** In JavaScript, `this.run = …` and `exports.run = …` are declarations. */
export const isAssigned = ({ is }: Engine, declaration: ts.Node): boolean =>
  is(declaration, "BinaryExpression", "PropertyAccessExpression");

/** The value that a constant or a member is declared with. */
export function heldValueOf(engine: Engine, declaration: ts.Node): ts.Node | undefined {
  if (!isAssigned(engine, declaration)) return valueOfDeclaration(engine, declaration);
  return ((engine.is(declaration, "BinaryExpression") ? declaration : declaration.parent) as ts.BinaryExpression).right;
}
