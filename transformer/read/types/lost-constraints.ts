// The checker gives `string` for `Email`, so an alias is known only from the source. Where the source cannot say which
// alias a type came from, as in a conditional type, this looks for a constrained one that it may have been.
import type * as ts from "typescript";
import { docOfDeclaration } from "../../comments/locate.js";
import { isConstraint } from "../../comments/tags.js";
import { type Problem, problems } from "../../diagnostics/catalogue.js";
import { isThirdParty } from "../../diagnostics/report.js";
import type { Engine, Type } from "../../engines/engine.js";
import { declarationsAt, findAll, isTypeNode, nameText } from "../../syntax.js";
import { isGeneric, membersOf } from "./reader.js";
import type { Written } from "./written.js";

/** The name of an alias or property whose constraints may have been meant for one of these members. */
export function findLostConstraint(engine: Engine, members: readonly Type[], written: Written): string | undefined {
  const { SyntaxKind, TypeFlags } = engine;
  const inner = members.flatMap((member) => engine.typeArgumentsOf(member)).flatMap((type) => membersOf(engine, type));
  const atStake = [...members, ...inner].filter(
    (type) => type.flags & (TypeFlags.String | TypeFlags.Number) || engine.typeArgumentsOf(type).length > 0,
  );
  if (atStake.length === 0) return undefined;

  const scopes = new Set([written.scope]);
  const nodes = new Set([written.node]);
  const mentioned = new Set<string | undefined>();
  const properties: ts.NamedDeclaration[] = [];

  function visit(node: ts.Node): void {
    const { kind, name } = node as ts.NamedDeclaration;
    if (kind === SyntaxKind.Block || kind === SyntaxKind.SourceFile || isThirdParty(node)) return;
    if (kind === SyntaxKind.StringLiteral) mentioned.add(nameText(node));
    if (kind === SyntaxKind.PropertySignature || kind === SyntaxKind.PropertyDeclaration) {
      if (node.getText().includes("infer ")) mentioned.add(nameText(name));
      properties.push(node as ts.NamedDeclaration);
    } else if (kind === SyntaxKind.Identifier) {
      for (const declaration of declarationsAt(engine, node)) nodes.add(declaration);
    } else {
      // The name that a node declares refers to nothing.
      const declared = kind === SyntaxKind.PropertyAccessExpression ? undefined : name;
      node.forEachChild((child) => (child === declared ? undefined : visit(child)));
    }
  }

  for (const scope of scopes) {
    for (const bound of scope?.values() ?? []) {
      nodes.add(bound.node);
      scopes.add(bound.scope);
    }
  }
  for (const node of nodes) {
    const isProperty = properties.includes(node as ts.NamedDeclaration);
    const type = isProperty || node.kind === SyntaxKind.TypeAliasDeclaration ? engine.typeNodeOf(node) : undefined;
    const isConstrained =
      type && !isThirdParty(node) && docOfDeclaration(engine, node).some(({ tags }) => tags.some(isConstraint));
    if (isConstrained && membersOf(engine, engine.typeAt(type)).some((member) => atStake.includes(member)))
      return nameText((node as ts.NamedDeclaration).name);
    visit(type ?? node);
    // An object keeps its properties' comments, so one matters only where it may have been taken out by name.
    for (const property of properties) if (mentioned.has(nameText(property.name))) nodes.add(property);
  }
  return undefined;
}

/** Whether an annotation has each of these members. */
export const spellsOut = (engine: Engine, annotation: ts.Node, members: readonly Type[]): boolean =>
  members.every((member) => membersOf(engine, engine.typeAt(annotation)).includes(member));

/** A mapped type makes a plain `string` of a column that is declared as `Generated<Email>` or `text().$type<Email>()`. */
export function findUnwrappedAlias(
  engine: Engine,
  type: Type,
  declarations: readonly ts.Node[],
  owner: Written | undefined,
): Problem | undefined {
  const members = membersOf(engine, type);
  const isType = (node: ts.Node): boolean => isTypeNode(engine, node);
  for (const declaration of declarations) {
    const annotation = engine.typeNodeOf(declaration);
    if (annotation && spellsOut(engine, annotation, members)) continue;
    for (const node of annotation ? [annotation] : findAll(declaration, isType, (each) => !isType(each))) {
      // The scope leads to the other columns too, so it is searched only for a type parameter's argument.
      const scope = isGeneric(engine, engine.typeAt(node)) ? owner?.scope : undefined;
      const alias = findLostConstraint(engine, members, { node, scope });
      if (alias) return problems.constraintBehindOperator(alias);
    }
  }
  return undefined;
}
