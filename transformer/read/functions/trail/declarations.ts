// The steps of a trail from a name to its declarations, and from a declaration to the value that it holds.
import type * as ts from "typescript";
import { docsOf, docsOfFunction } from "../../../comments/functions.js";
import { guardsOf } from "../../../comments/tags.js";
import { isThirdParty } from "../../../diagnostics/report.js";
import { isToolsOfCall } from "../../../find/calls.js";
import {
  accessedKey,
  boundKey,
  declarationsAt,
  hasModifier,
  isAssignment,
  isConstVariable,
  nameOf,
  nameText,
  originOf,
  ownerOfAccess,
  signatureAt,
  usesOf,
} from "../../../syntax.js";
import { declarationsOfKey, isMember } from "../../inheritance.js";
import { memberNamed } from "../../types/members.js";
import { membersOf } from "../../types/reader.js";
import { writtenParametersOf } from "../parameters.js";
import {
  asLayer,
  combine,
  type Follow,
  type Found,
  followRelated,
  listOf,
  NOTHING,
  type Route,
  related,
  unknown,
  withDoubts,
  withOnlyGuards,
} from "./layers.js";
import {
  constructedValueOf,
  destructuredBy,
  fixedMembersOf,
  heldValueOf,
  isAmbient,
  isAssigned,
  isKnownMember,
  isType,
} from "./owners.js";
import { type Relative, relativesOf } from "./relatives.js";

/** `owner.key`, however it is written. */
interface Access {
  node: ts.Node;
  owner: ts.Node;
  key: string;
  declarations: readonly ts.Node[];
}

/** `a`, `a.b` or `a["b"]`. */
export function followName(follow: Follow, node: ts.Node, route: Route): Found {
  const { engine, reach } = follow;
  const [owner, key = ""] = [ownerOfAccess(engine, node), accessedKey(engine, node)];
  const symbol = engine.is(node, "ElementAccessExpression") ? undefined : engine.symbolAt(node);
  const all = owner && !symbol ? declarationsOfKey(engine, engine.typeAt(owner), key) : engine.declarationsOf(symbol);
  const declarations = all.filter((each) => !isType(engine, each));
  const [first] = declarations;

  function followMeaning(): Found {
    if (!first && symbol && engine.isFromStandardLibrary(symbol)) return NOTHING;
    if (owner) return followAccess(follow, { node, owner, key, declarations }, route);
    if (engine.is(first, "Parameter")) return followParameter(follow, first, node, route);
    // The compiler takes an import of `export default api.run` straight to the member, past its owner.
    const exported = first && isMember(engine, first) ? reach.defaultExportsOf(first) : [];
    if (exported.length > 0) return combine(...exported.map((each) => follow.expression(each, route)));
    return first ? followDeclarations(follow, declarations, route) : unknown(node);
  }
  return combine(followMeaning(), { work: { name: nameOf(node) ?? nameText(node) } });
}

/** The member that `toolsOf()` names. */
export function followListedMember(follow: Follow, object: ts.Node, key: string, route: Route): Found {
  const { engine } = follow;
  const declarations = declarationsOfKey(engine, engine.typeAt(object), key);
  const found = followAccess(follow, { node: object, owner: object, key, declarations }, route);
  // In `makeCrud<User>(repo)`, the factory's type arguments are those of its methods.
  const reference = originOf(engine, object);
  if (!engine.is(reference, "CallExpression", "NewExpression")) return found;
  const generic = engine.is(reference, "NewExpression")
    ? declarationsAt(engine, reference.expression)[0]
    : signatureAt(engine, reference.expression)?.declaration;
  return combine(found, { instantiations: [{ generic, reference }] });
}

function followAccess(follow: Follow, { node, owner, key, declarations }: Access, route: Route): Found {
  const { engine, reach } = follow;
  const origin = originOf(engine, owner);
  const [object, , options] = isToolsOfCall(engine, origin) ? origin.arguments : [];
  if (object) {
    const tools = [{ isSeen: true, options, isHidden: route.isHidden }];
    return combine({ tools, work: { mayBeBound: true } }, followListedMember(follow, object, key, route));
  }
  const fixed = fixedMembersOf(engine, reach, owner, key);
  if (declarations.length === 0) {
    // `Record<"a" | "b", Fn>` names its keys. One that takes any key is there to be added to.
    const isNamed = fixed && memberNamed(engine, engine.typeAt(owner), key);
    return isNamed ? followDeclarations(follow, fixed, route, owner) : unknown(node);
  }
  if (!fixed && !declarations.every((each) => isKnownMember(engine, each, owner)))
    return combine(unknown(node), ...declarations.map((each) => followDeclaredType(follow, each, route)));
  const injected = fixed ? [] : declarations.map((member) => ({ member, owner }));
  return combine({ injected }, followDeclarations(follow, declarations, route, owner));
}

/** What is declared as `typeof refund` or `Billing["wipe"]` may be any function, but has at least the guards of that one. */
function followDeclaredType(follow: Follow, declaration: ts.Node, route: Route): Found {
  const { engine } = follow;
  const type = engine.typeNodeOf(declaration);
  const signatures = type ? membersOf(engine, engine.typeAt(type)).flatMap((each) => engine.signaturesOf(each)) : [];
  const named = engine.is(declaration, "FunctionDeclaration")
    ? [declaration]
    : signatures.flatMap((each) => each.declaration ?? []);
  const found = named.map((each) => asLayer(related(route), followDeclaration(follow, each, related(route))));
  return withOnlyGuards(combine(...found));
}

/** A parameter is known only within a wrapper or a factory, where the call that led here gives its value. */
function followParameter(follow: Follow, parameter: ts.ParameterDeclaration, use: ts.Node, route: Route): Found {
  const { engine } = follow;
  const { parent: maker, initializer } = parameter;
  const given = route.calls.findLast((each) => each.maker === maker)?.call.arguments;
  if (!given || given.some((each) => engine.is(each, "SpreadElement")))
    return combine(unknown(use), followDeclaredType(follow, parameter, route));
  const isSet = (each: ts.Node): boolean => isAssignment(engine, each.parent) && each.parent.left === each;
  if (usesOf(engine, parameter, maker).some(isSet)) return unknown(use);
  const argument = given[writtenParametersOf(maker).indexOf(parameter)];
  // The call's own step follows every function among its arguments.
  const others = argument && signatureAt(engine, argument) ? [] : [argument ?? [], initializer ?? []].flat();
  return combine({ work: { mayBeBound: true } }, ...others.map((each) => followRelated(follow, each, route)));
}

/** The declarations of one name: a function's overloads, or a member of each type in a union. */
function followDeclarations(follow: Follow, declarations: readonly ts.Node[], route: Route, owner?: ts.Node): Found {
  const { engine, start } = follow;
  const main = declarations.find((each) => each === start.signature.declaration) ?? (declarations[0] as ts.Node);
  const others = declarations.flatMap((other) => {
    if (other === main || engine.is(other, "ModuleDeclaration")) return [];
    // Another overload has other parameters, but may hold the comment for all of them.
    const isOverload =
      other.parent === main.parent && !(other as ts.FunctionDeclaration).body && !isAssigned(engine, other);
    const found = isOverload
      ? combine({ docs: docsOfFunction(engine, other) })
      : followDeclaration(follow, other, related(route), owner);
    return asLayer(related(route), found);
  });
  return combine(followDeclaration(follow, main, route, owner), ...others);
}

/** A declaration, and if it is a member's, the others that share its guards. */
export function followDeclaration(follow: Follow, declaration: ts.Node, route: Route, owner?: ts.Node): Found {
  const { engine, reach } = follow;
  const found = followAlone(follow, declaration, route);
  const member = engine.is(declaration, "FunctionType") ? declaration.parent : declaration;
  if (found === NOTHING || !(isMember(engine, member) || engine.is(member, "CallSignature"))) return found;
  const relatives = relativesOf(engine, reach, member, owner).map((each) => followRelative(follow, each, route));
  return combine(found, guardsOfHolder(follow, member, route), ...relatives);
}

function followRelative(follow: Follow, { node, kind }: Relative, outer: Route): Found {
  const route = related(outer);
  const own =
    kind === "sibling"
      ? combine({ docs: docsOfFunction(follow.engine, node).map(guardsOf) })
      : followAlone(follow, node, route);
  const found = combine(asLayer(route, own), guardsOfHolder(follow, node, route));
  if (kind === "base") return { ...found, bodies: [], unknowns: [] };
  if (kind === "actual") return found;
  return withDoubts(kind === "lookalike" ? withOnlyGuards(found) : found);
}

/** `@destructive` on a class or an object holds for each of its methods. */
function guardsOfHolder({ engine }: Follow, { parent }: ts.Node, route: Route): Found {
  const isLiteral = engine.typeNodeOf(parent.parent) === parent || engine.is(parent, "ObjectLiteralExpression");
  return asLayer(related(route), combine({ docs: docsOf(engine, isLiteral ? parent.parent : parent).map(guardsOf) }));
}

function followAlone(follow: Follow, declaration: ts.Node, outer: Route): Found {
  const { engine, reach } = follow;
  if (outer.passed.includes(declaration)) return NOTHING;
  const route = { ...outer, passed: [...outer.passed, declaration] };
  const [name, declarations] = [nameOf(declaration), [declaration]];
  const assigned = (isMember(engine, declaration) ? reach.assignmentsTo(declaration) : []).map((each) => {
    const value = constructedValueOf(engine, each);
    return value ? followRelated(follow, value, route) : unknown(each);
  });
  const { parameters, body } = declaration as Partial<ts.ArrowFunction>;
  if (parameters && !engine.is(declaration, "GetAccessor", "SetAccessor")) {
    const fn = body && (declaration as ts.ArrowFunction);
    const [docs, lists] = [docsOfFunction(engine, declaration), [listOf(follow, declaration, route)]];
    const bodies = fn ? [{ fn, route }] : [];
    return combine({ docs, lists, bodies, declarations, work: { name, implementation: fn } }, ...assigned);
  }
  const type = engine.typeNodeOf(declaration);
  const own = { docs: docsOf(engine, declaration), lists: type ? [listOf(follow, type, route)] : [], declarations };
  return combine(
    { ...own, work: { name } },
    followHeldValue(follow, declaration, route, assigned.length > 0),
    ...assigned,
  );
}

/** What a variable or a property holds. One that `isSetLater` needs no value of its own. */
function followHeldValue(follow: Follow, declaration: ts.Node, route: Route, isSetLater: boolean): Found {
  const { engine } = follow;
  const { is } = engine;
  const value = heldValueOf(engine, declaration);
  if (value) return follow.heldValue(value, route);
  if (is(declaration, "BindingElement")) {
    // `const { remove } = service` is `service.remove`.
    const [key, owner] = [boundKey(engine, declaration), destructuredBy(engine, declaration.parent)];
    if (key === undefined || declaration.initializer || !owner) return unknown(declaration);
    const declarations = declarationsOfKey(engine, engine.typeAt(owner), key);
    return followAccess(follow, { node: declaration, owner, key, declarations }, route);
  }
  const canBeSet = is(declaration, "VariableDeclaration") && !isConstVariable(engine, declaration);
  const isOnlyDeclared =
    is(declaration, "PropertySignature") ||
    hasModifier(engine, declaration, "AbstractKeyword") ||
    (isAmbient(engine, declaration) && (!canBeSet || isThirdParty(declaration)));
  const unknowns = isOnlyDeclared || isSetLater ? [] : [declaration];
  return combine(
    { work: { mayBeBound: true }, unknowns },
    canBeSet ? followDeclaredType(follow, declaration, route) : {},
  );
}
