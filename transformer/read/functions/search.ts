// Searches the user's other files for what no declaration leads to: the overrides of a method, and the calls of a function.
import type * as ts from "typescript";
import type { Engine } from "../../engines/engine.js";
import { isInstalled } from "../../installed.js";
import { memoise, once } from "../../memoise.js";
import { declarationsAt, findAll, isName, nameOf, originOf, signatureAt, usesOf } from "../../syntax.js";
import { declarationsOfMember, overriddenBy } from "../inheritance.js";

export interface Search {
  /** The other declarations that may run in place of a method. `receiver` is the `service` of `service.remove`. */
  overridesOf(method: ts.Node, receiver: ts.Expression | undefined): readonly ts.Node[];
  /** The calls of a function, and those that take it as their first argument, as `list.map(fn)` does. */
  callsOf(fn: ts.Node): readonly ts.CallExpression[];
  /** The project's source files, once they have been searched for calls. An edit to any of them can add one. */
  projectFiles: ReadonlySet<string>;
}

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

/** Whether a function is neither exported nor stored, so that only its own file can call it. */
function staysInFile(engine: Engine, holder: ts.Node): boolean {
  const { SyntaxKind } = engine;
  const statement = holder.kind === SyntaxKind.VariableDeclaration ? holder.parent.parent : holder;
  const isPlain = statement.kind === SyntaxKind.VariableStatement || statement.kind === SyntaxKind.FunctionDeclaration;
  const isCalled = ({ parent }: ts.Node): boolean => parent.kind === SyntaxKind.CallExpression;
  return isPlain && !/^export\b/.test(statement.getText()) && usesOf(engine, holder, statement.parent).every(isCalled);
}

/** `withImports` gives the names of some files and of all that they import, at any remove. */
export function createSearch(
  engine: Engine,
  compiled: ts.SourceFile,
  withImports: (files: ts.SourceFile[]) => Set<string>,
): Search {
  const { SyntaxKind } = engine;
  const projectFiles = new Set<string>();
  const ownFilesIn = (names: Iterable<string>): ts.SourceFile[] =>
    [...names].flatMap((name) => (!isInstalled(name) && engine.sourceFile(name)) || []);
  const imported = once(() => ownFilesIn(withImports([compiled])));
  const importersOf = memoise(({ fileName }: ts.SourceFile) => {
    const files = ownFilesIn(engine.fileNames().filter((name) => !/\.d\.[cm]?ts$|\.json$/.test(name)));
    for (const file of files) projectFiles.add(file.fileName);
    return files.filter((file) => withImports([file]).has(fileName));
  });
  const membersIn = memoise((file: ts.SourceFile) => findAll(file, (node) => isMethodLike(engine, node)));
  const implementationsOf = memoise((method: ts.Node) => {
    const name = nameOf(method) ?? "";
    return imported()
      .filter(({ text }) => text.includes(name))
      .flatMap(membersIn)
      .filter((each) => nameOf(each) === name && overriddenBy(engine, each).includes(method));
  });

  function overridesOf(method: ts.Node, receiver: ts.Expression | undefined): readonly ts.Node[] {
    if (method.parent.kind === SyntaxKind.ObjectLiteralExpression) return [];
    const origin = receiver && originOf(engine, receiver);
    const own = origin ? declarationsOfMember(engine, engine.typeAt(origin), nameOf(method) ?? "") : [];
    const isExact = origin?.kind === SyntaxKind.NewExpression || origin?.kind === SyntaxKind.ObjectLiteralExpression;
    return isExact ? own : [...own, ...implementationsOf(method)];
  }

  function callsOf(fn: ts.Node): ts.CallExpression[] {
    // What the function is known by: itself, its variable or property, or a constructor's class.
    const holder = nameOf(fn) ? fn : fn.parent;
    const file = fn.getSourceFile();
    const isCall = (node: ts.Node): boolean =>
      (node.kind === SyntaxKind.CallExpression || node.kind === SyntaxKind.NewExpression) &&
      Boolean((node as ts.NewExpression).arguments?.length);
    // To resolve `a.b` the compiler has to check `a`, so a property is resolved only if it has the right name.
    const isFunctionAt = (node: ts.Node | undefined): boolean => {
      if (!node || !isName(engine, node) || ![undefined, nameOf(holder)].includes(nameOf(node))) return false;
      const origin = originOf(engine, node);
      return (
        origin === fn || (isName(engine, origin) && declarationsAt(engine, origin).some((each) => each === holder))
      );
    };
    const isCurried = (callee: ts.Node): boolean =>
      callee.kind === SyntaxKind.CallExpression && signatureAt(engine, callee)?.declaration === fn;
    return (staysInFile(engine, holder) ? [file] : importersOf(file))
      .flatMap((each) => findAll(each, isCall) as ts.CallExpression[])
      .filter(
        ({ expression, arguments: [first] }) =>
          isFunctionAt(expression) || isCurried(expression) || isFunctionAt(first),
      );
  }

  return { overridesOf, callsOf: memoise(callsOf), projectFiles };
}
