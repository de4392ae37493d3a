// The declarations that share a member's guards: those that it replaces, and those that may run in its place.
import type * as ts from "typescript";
import type { Engine, Type } from "../../../engines/engine.js";
import { hasModifier, nameOf, originOf } from "../../../syntax.js";
import { declarationsOfKey, isForOtherType, isSibling, overriddenBy } from "../../inheritance.js";
import { declaredMembersOf, memberNamed } from "../../types/members.js";
import { membersOf } from "../../types/reader.js";
import { annotatedSourceOf, fixedMembersOf } from "./owners.js";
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
  if (candidates.length === 0) return [];
  const types = membersOf(engine, engine.typeAt(owner)).map((each) => engine.constraintOf(each) ?? each);
  // Where the source names a class, it is taken at its word, unless the same file passes off another as that class.
  const isStated = annotatedSourceOf(engine, owner) !== undefined;
  const isRuledOut = (member: ts.Node, type: Type): boolean =>
    isStated && isSibling(engine, member.parent, type) && !reach.isGivenAs(member, type);
  return candidates.filter((each) => types.some((type) => looksAlike(engine, each, type) && !isRuledOut(each, type)));
}

/** The other declarations of a member. `owner` is the `service` of `service.remove`, where there is one. */
export function relativesOf(engine: Engine, reach: Reach, member: ts.Node, owner: ts.Node | undefined): Relative[] {
  const name = nameOf(member) ?? "";
  const origin = owner && originOf(engine, owner);
  const type = origin && engine.typeAt(origin);
  const fixed = owner && fixedMembersOf(engine, reach, owner, name);
  const isCertain = fixed !== undefined && engine.is(origin, "NewExpression", "ObjectLiteralExpression");
  const isForAnother = (node: ts.Node): boolean =>
    !!type && isForOtherType(engine, node, type) && !reach.isGivenAs(node, type);

  const kinds = new Map<ts.Node, Relative["kind"]>([[member, "base"]]);
  const isNew = (node: ts.Node): boolean => !kinds.has(node);
  function add(nodes: readonly ts.Node[], kind: Relative["kind"]): void {
    for (const node of nodes.filter(isNew))
      kinds.set(node, kind === "implementation" && isForAnother(node) ? "sibling" : kind);
  }
  add(overriddenBy(engine, member), "base");
  add(fixed ?? [], "actual");
  add(type ? declarationsOfKey(engine, type, name) : [], "implementation");
  // An implementation may implement other interfaces too, and those may have other implementations.
  for (const [node, kind] of kinds) {
    if (kind === "sibling") continue;
    add(overriddenBy(engine, node), "base");
    if (!isCertain) add(reach.implementationsOf(node), "implementation");
  }
  const alike = owner && !fixed ? lookalikesOf(engine, reach, owner, reach.membersNamed(name).filter(isNew)) : [];
  add(alike, "lookalike");
  for (const node of alike) add(overriddenBy(engine, node), "base");
  return [...kinds].slice(1).map(([node, kind]) => ({ node, kind }));
}
