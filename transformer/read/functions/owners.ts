// In `billing.refund`, the owner `billing` decides which declarations the member may stand for, and whether that is known.
import type * as ts from "typescript";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import {
  declarationsAt,
  hasModifier,
  isConstVariable,
  isFunction,
  isName,
  nameOf,
  originOf,
  ownerOfAccess,
  returnedBy,
  signatureAt,
  skipTransparent,
  valueOfDeclaration,
} from "../../syntax.js";
import { declarationsOfKey, isForOtherType, isMember, isSibling, overriddenBy } from "../inheritance.js";
import { declaredMembersOf, memberNamed } from "../types/members.js";
import { membersOf } from "../types/reader.js";
import type { Reach } from "./reach.js";

/** Another declaration of a member, whose guards hold too. */
export interface Relative {
  node: ts.Node;
  /**
   * - `base`: the member replaces it, so it never runs;
   * - `actual`: it belongs to the very object that the owner is;
   * - `implementation`: it may run in the member's place;
   * - `lookalike`: so may this, though it names no type that it implements, and so only its guards count;
   * - `sibling`: it is meant for another type, and has other parameters, so only its `@destructive` counts.
   */
  kind: "base" | "actual" | "implementation" | "lookalike" | "sibling";
}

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

/** The literal, `new` expression, class or module that an expression is certain to be. */
function fixedValueOf(engine: Engine, reach: Reach, expression: ts.Node, passed: ts.Node[] = []): ts.Node | undefined {
  const { is } = engine;
  const node = skipTransparent(engine, expression);
  if (passed.includes(node)) return undefined;
  const next = (inner: ts.Node | undefined): ts.Node | undefined =>
    inner && fixedValueOf(engine, reach, inner, [...passed, node]);
  if (is(node, "NewExpression", "ClassExpression")) return node;
  if (is(node, "ObjectLiteralExpression")) {
    const isPlain = (member: ts.ObjectLiteralElementLike): boolean =>
      !is(member, "SpreadAssignment") ||
      (!!next(member.expression) && engine.indexSignaturesOf(engine.typeAt(member.expression)).length === 0);
    return node.properties.every(isPlain) ? node : undefined;
  }
  if (is(node, "AwaitExpression")) return next(node.expression);
  if (is(node, "CallExpression")) {
    const callee = node.expression.getText();
    if (callee === "import" || callee === "require") return node;
    if (callee === "Object.freeze") return next(node.arguments[0]);
    const [returned, other] = returnedBy(engine, signatureAt(engine, node.expression)?.declaration);
    return other ? undefined : next(returned);
  }
  const declaration = isName(engine, node) && declarationsAt(engine, node).find((each) => !isType(engine, each));
  if (!declaration) return undefined;
  const owner = ownerOfAccess(engine, node);
  if (owner && !is(declaration, "PropertyDeclaration") && !next(owner)) return undefined;
  if (is(declaration, "SourceFile", "ModuleDeclaration", "ClassDeclaration") || isFunction(engine, declaration))
    return declaration;
  if (isMember(engine, declaration) && reach.assignmentsTo(declaration).length > 0) return undefined;
  return next(valueOfDeclaration(engine, declaration));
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
  const members = declarationsOfKey(engine, engine.typeAt(isMade ? value : owner), key);
  // A spread takes its members from a type, which may be only an interface.
  const isOnlyType = (member: ts.Node): boolean => engine.is(member, "MethodSignature", "PropertySignature");
  return members.length === 0 || members.some(isOnlyType) ? undefined : members;
}

/** The declaration that states the type of an owner. An item of a list has none, and may be of any class that looks alike. */
function annotatedSourceOf(engine: Engine, owner: ts.Node): ts.Node | undefined {
  const node = originOf(engine, owner);
  if (engine.is(node, "ThisKeyword", "SuperKeyword", "CallExpression", "AwaitExpression")) return node;
  const patternHolder = engine.is(node, "ObjectBindingPattern") ? node.parent : undefined;
  let declaration: ts.Node | undefined = isName(engine, node) ? declarationsAt(engine, node)[0] : patternHolder;
  while (engine.is(declaration, "BindingElement")) declaration = declaration.parent.parent;
  return declaration && engine.typeNodeOf(declaration) && declaration;
}

/** Whether the declaration of a member speaks for it, whichever object the `owner` turns out to be. */
export function isKnownMember(engine: Engine, member: ts.Node, owner: ts.Node): boolean {
  const { is } = engine;
  const { parent } = member;
  if (isThirdParty(member)) return true;
  const source = annotatedSourceOf(engine, owner);
  if (source && isConstVariable(engine, source) && isAmbient(engine, source)) return true;
  if (is(parent, "ClassDeclaration", "ClassExpression")) return true;
  const value = valueOfDeclaration(engine, member);
  // `run: Handler` is a place for any function, and `run(id: string)` or `run: (id: string) => …` declares one.
  const isMethod = is(member, "MethodSignature") || is(engine.typeNodeOf(member), "FunctionType");
  if (!isMethod && !value && !isAssigned(engine, member)) return false;
  return (
    source !== undefined || (is(member, "MethodSignature") && (isType(engine, parent) || isType(engine, parent.parent)))
  );
}

/** In JavaScript, `this.run = …` and `exports.run = …` are declarations. */
export const isAssigned = ({ is }: Engine, declaration: ts.Node): boolean =>
  is(declaration, "BinaryExpression", "PropertyAccessExpression");

/** Whether a class or an object literal could be given where a `wanted` is expected, to be used for this member. */
function looksAlike(engine: Engine, member: ts.Node, wanted: Type): boolean {
  const { is } = engine;
  const { parent } = member;
  const isClass = is(parent, "ClassDeclaration", "ClassExpression");
  if ((!isClass && !is(parent, "ObjectLiteralExpression")) || hasModifier(engine, member, "StaticKeyword"))
    return false;
  const type = isClass ? engine.instanceTypeOf(parent) : engine.typeAt(parent);
  const hasAll = declaredMembersOf(engine, wanted).every(
    ({ name, flags }) => flags & engine.SymbolFlags.Optional || memberNamed(engine, type, name),
  );
  const [own, theirs] = [type, wanted].map((each) => memberNamed(engine, each, nameOf(member) ?? ""));
  if (!hasAll || !own || !theirs) return false;
  const isGeneric = isClass && parent.typeParameters !== undefined;
  return isGeneric || engine.isAssignable(engine.typeOfSymbol(own), engine.typeOfSymbol(theirs));
}

/** The members that could stand in for one of an `owner`, though they do not say so. */
function lookalikesOf(engine: Engine, reach: Reach, owner: ts.Node, candidates: ts.Node[]): ts.Node[] {
  if (candidates.length === 0 || !reach.hasGuards()) return [];
  const types = membersOf(engine, engine.typeAt(owner)).map((each) => engine.constraintOf(each) ?? each);
  // Where the source names a class, it is taken at its word.
  const isStated = annotatedSourceOf(engine, owner) !== undefined;
  return candidates.filter((each) =>
    types.some((type) => !(isStated && isSibling(engine, each.parent, type)) && looksAlike(engine, each, type)),
  );
}

/** The other declarations of a member. `owner` is the `service` of `service.remove`, where there is one. */
export function relativesOf(engine: Engine, reach: Reach, member: ts.Node, owner: ts.Node | undefined): Relative[] {
  const name = nameOf(member) ?? "";
  const origin = owner && originOf(engine, owner);
  const type = origin && engine.typeAt(origin);
  const fixed = owner && fixedMembersOf(engine, reach, owner, name);
  const isCertain = fixed !== undefined && engine.is(origin, "NewExpression", "ObjectLiteralExpression");
  const namesakes = isCertain ? [] : reach.membersNamed(name).filter((each) => each !== member);

  const kinds = new Map<ts.Node, Relative["kind"]>([[member, "base"]]);
  function add(nodes: readonly ts.Node[], kind: Relative["kind"]): void {
    for (const node of nodes.filter((each) => !kinds.has(each)))
      kinds.set(node, kind === "implementation" && type && isForOtherType(engine, node, type) ? "sibling" : kind);
  }
  add(overriddenBy(engine, member), "base");
  add(fixed ?? [], "actual");
  add(type ? declarationsOfKey(engine, type, name) : [], "implementation");
  // An implementation may implement other interfaces too, and those may have other implementations.
  for (const [node, kind] of kinds) {
    if (kind === "sibling") continue;
    add(overriddenBy(engine, node), "base");
    add(
      namesakes.filter((each) => overriddenBy(engine, each).includes(node)),
      "implementation",
    );
  }
  if (owner && !fixed) {
    const alike = lookalikesOf(
      engine,
      reach,
      owner,
      namesakes.filter((each) => !kinds.has(each)),
    );
    add(alike, "lookalike");
    add(
      alike.flatMap((each) => overriddenBy(engine, each)),
      "base",
    );
  }
  return [...kinds].slice(1).map(([node, kind]) => ({ node, kind }));
}
