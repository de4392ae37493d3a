// Where the type that `typeof x`, `ReturnType<…>` or `Parameters<…>[0]` gives was written, so that its comments are kept.
import type * as ts from "typescript";
import { docsOfFunction } from "../../comments/functions.js";
import { docsBeside } from "../../comments/locate.js";
import type { Doc } from "../../comments/parse.js";
import { type MemberDoc, memberDocsOf } from "../../comments/tags.js";
import type { Engine } from "../../engines/engine.js";
import { declarationsAt, isName, isTransparent, nameText, signatureAt, valueOfDeclaration } from "../../syntax.js";

/** The annotation that a value has its type from: that of `DEFAULT_SIZE`, of `5 as Percent` or of what `pageSize()` returns. */
export function annotationOfValue(engine: Engine, node: ts.Node, seen = new Set<ts.Node>()): ts.Node | undefined {
  const { SyntaxKind } = engine;
  const { type, expression } = node as ts.AsExpression;
  if (seen.has(node)) return undefined;
  seen.add(node);
  if (isTransparent(engine, node)) {
    const isCast = type && node.kind !== SyntaxKind.SatisfiesExpression && type.getText() !== "const";
    return isCast ? type : annotationOfValue(engine, expression, seen);
  }
  if (node.kind === SyntaxKind.CallExpression) {
    const declaration = signatureAt(engine, expression)?.declaration;
    return declaration && !declaration.typeParameters ? engine.typeNodeOf(declaration) : undefined;
  }
  const [declaration] =
    isName(engine, node) || node.kind === SyntaxKind.QualifiedName ? declarationsAt(engine, node) : [];
  if (!declaration || (declaration as ts.SignatureDeclaration).parameters) return undefined;
  const value = valueOfDeclaration(engine, declaration);
  return engine.typeNodeOf(declaration) ?? (value && annotationOfValue(engine, value, seen));
}

/** What a function says about one of its parameters, and in `@param options.size` tags, about that parameter's properties. */
export function docsOfParameter(
  engine: Engine,
  parameter: ts.ParameterDeclaration,
): { docs: Doc[]; members: MemberDoc[] } {
  const names = parameter.parent.parameters.map(({ name }) => nameText(name));
  const tagged = docsOfFunction(engine, parameter.parent)
    .flatMap((doc) => memberDocsOf(doc, ["param"]).members)
    .filter(({ path: [name] }) =>
      nameText(parameter.name) ? name === nameText(parameter.name) : !names.includes(name),
    );
  const own = tagged.filter(({ path }) => path.length === 1);
  return {
    docs: [...docsBeside(parameter), ...own.map(({ description = "", tags }) => ({ description, tags: [...tags] }))],
    members: tagged.filter((each) => !own.includes(each)).map((each) => ({ ...each, path: each.path.slice(1) })),
  };
}
