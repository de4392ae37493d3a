// A method that is reached through an interface or a base class may run any of its implementations.
import type * as ts from "typescript";
import type { Engine } from "../../engines/engine.js";
import { memoise, once } from "../../memoise.js";
import { findAll, nameText, originOf } from "../../syntax.js";
import { declarationsOfMember, overriddenBy } from "../inheritance.js";

/** The other declarations that may run in place of a method. `receiver` is the `service` of `service.remove`. */
export type FindOverrides = (method: ts.Node, receiver: ts.Expression | undefined) => readonly ts.Node[];

export function isMethodLike({ SyntaxKind }: Engine, { kind }: ts.Node): boolean {
  return (
    kind === SyntaxKind.MethodDeclaration ||
    kind === SyntaxKind.MethodSignature ||
    kind === SyntaxKind.PropertyDeclaration ||
    kind === SyntaxKind.PropertySignature ||
    kind === SyntaxKind.PropertyAssignment ||
    kind === SyntaxKind.ShorthandPropertyAssignment
  );
}

/** `listFiles` gives the files to search where the receiver's own class is not known. */
export function createOverrideFinder(engine: Engine, listFiles: () => ts.SourceFile[]): FindOverrides {
  const { SyntaxKind } = engine;
  const files = once(listFiles);
  const membersIn = memoise((file: ts.SourceFile) => findAll(file, (node) => isMethodLike(engine, node)));
  const search = memoise((method: ts.Node) => {
    const name = nameText((method as ts.NamedDeclaration).name) ?? "";
    return files()
      .filter(({ text }) => text.includes(name))
      .flatMap(membersIn)
      .filter((each) => nameText((each as ts.NamedDeclaration).name) === name)
      .filter((each) => overriddenBy(engine, each).includes(method));
  });

  return (method, receiver) => {
    if (method.parent.kind === SyntaxKind.ObjectLiteralExpression) return [];
    const origin = receiver && originOf(engine, receiver);
    const name = nameText((method as ts.NamedDeclaration).name) ?? "";
    const own = origin ? declarationsOfMember(engine, engine.typeAt(origin), name) : [];
    const isExact = origin?.kind === SyntaxKind.NewExpression || origin?.kind === SyntaxKind.ObjectLiteralExpression;
    return isExact ? own : [...own, ...search(method)];
  };
}
