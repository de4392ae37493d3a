// Searches the user's other files for what no declaration leads to: the overrides of a method, and the calls of a function.
import type * as ts from "typescript";
import { entryOf } from "../../../runtime/json/maps.js";
import type { Engine } from "../../engines/engine.js";
import { isInstalled } from "../../installed.js";
import { memoise, once } from "../../memoise.js";
import { declarationsAt, findAll, isName, nameOf, originOf, signatureAt, usesOf } from "../../syntax.js";
import { declarationsOfMember, overriddenBy } from "../inheritance.js";

export interface Search {
  /** The other declarations that may run in place of a method. `receiver` is the `service` of `service.remove`. */
  overridesOf(method: ts.Node, receiver: ts.Expression | undefined): readonly ts.Node[];
  /** The calls of a function, and those that take it as their first argument, as `list.map(fn)` does. */
  callsOf(fn: ts.Node, within: "file" | "project"): readonly ts.CallExpression[];
  /** The project's source files, once they have been searched for calls. An edit to any of them can add one. */
  projectFiles: ReadonlySet<string>;
}

export const isMethodLike = ({ is }: Engine, node: ts.Node): boolean =>
  is(node, "MethodDeclaration", "MethodSignature", "PropertyDeclaration", "PropertySignature") ||
  is(node, "PropertyAssignment", "ShorthandPropertyAssignment");

/** What a function is known by: itself, its variable or property, or a constructor's class. */
const holderOf = (fn: ts.Node): ts.Node => (nameOf(fn) ? fn : fn.parent);

/** Whether a function is neither exported nor stored, so that only its own file can call it. */
function staysInFile(engine: Engine, holder: ts.Node): boolean {
  const { is } = engine;
  const statement = is(holder, "VariableDeclaration") ? holder.parent.parent : holder;
  if (!is(statement, "VariableStatement", "FunctionDeclaration") || /^export\b/.test(statement.getText())) return false;
  return usesOf(engine, holder, statement.parent).every(({ parent }) => is(parent, "CallExpression"));
}

/** Every file with tools searches the same files, so each of those is walked only once. */
const indexes = new WeakMap<ts.SourceFile, { members: ts.Node[]; calls: ts.CallExpression[] }>();

/** `withImports` gives the names of some files and of all that they import, at any remove. */
export function createSearch(
  engine: Engine,
  compiled: ts.SourceFile,
  withImports: (files: ts.SourceFile[]) => Set<string>,
): Search {
  const { is } = engine;
  const projectFiles = new Set<string>();
  const ownFilesIn = (names: Iterable<string>): ts.SourceFile[] =>
    [...names].flatMap((name) => (!isInstalled(name) && engine.sourceFile(name)) || []);
  const imported = once(() => ownFilesIn(withImports([compiled])));
  const hasArguments = (node: ts.Node): boolean =>
    is(node, "CallExpression", "NewExpression") && !!node.arguments?.length;
  const indexOf = (file: ts.SourceFile) =>
    entryOf(indexes, file, () => ({
      members: findAll(file, (node) => isMethodLike(engine, node)),
      calls: findAll(file, hasArguments) as ts.CallExpression[],
    }));

  /** A file, and those that import it at any remove. */
  const importersOf = memoise((start: ts.SourceFile) => {
    const importers = memoise((): ts.SourceFile[] => []);
    for (const file of ownFilesIn(engine.fileNames().filter((name) => !/\.d\.[cm]?ts$|\.json$/.test(name)))) {
      projectFiles.add(file.fileName);
      for (const name of engine.importedFiles(file)) importers(name).push(file);
    }
    const found = new Set([start]);
    for (const { fileName } of found) for (const file of importers(fileName)) found.add(file);
    return [...found];
  });

  const implementationsOf = memoise((method: ts.Node) => {
    const name = nameOf(method) ?? "";
    return imported()
      .filter(({ text }) => text.includes(name))
      .flatMap((file) => indexOf(file).members)
      .filter((each) => nameOf(each) === name && overriddenBy(engine, each).includes(method));
  });

  function overridesOf(method: ts.Node, receiver: ts.Expression | undefined): readonly ts.Node[] {
    if (is(method.parent, "ObjectLiteralExpression")) return [];
    const origin = receiver && originOf(engine, receiver);
    const own = origin ? declarationsOfMember(engine, engine.typeAt(origin), nameOf(method) ?? "") : [];
    return is(origin, "NewExpression", "ObjectLiteralExpression") ? own : [...own, ...implementationsOf(method)];
  }

  const callsIn = memoise((fn: ts.Node) => {
    const holder = holderOf(fn);
    // To resolve `a.b` the compiler has to check `a`, so a property is resolved only if it has the right name.
    const isFunctionAt = (node: ts.Node | undefined): boolean => {
      if (!node || !isName(engine, node) || ![undefined, nameOf(holder)].includes(nameOf(node))) return false;
      const origin = originOf(engine, node);
      const declarations: readonly ts.Node[] = isName(engine, origin) ? declarationsAt(engine, origin) : [];
      return origin === fn || declarations.includes(holder);
    };
    const isCurried = (callee: ts.Node): boolean =>
      is(callee, "CallExpression") && signatureAt(engine, callee)?.declaration === fn;
    const isItsCall = ({ expression, arguments: [first] }: ts.CallExpression): boolean =>
      isFunctionAt(expression) || isCurried(expression) || isFunctionAt(first);
    return memoise((file: ts.SourceFile) => indexOf(file).calls.filter(isItsCall));
  });

  function callsOf(fn: ts.Node, within: "file" | "project"): ts.CallExpression[] {
    const file = fn.getSourceFile();
    const isLocal = within === "file" || staysInFile(engine, holderOf(fn));
    return (isLocal ? [file] : importersOf(file)).flatMap(callsIn(fn));
  }

  return { overridesOf, callsOf, projectFiles };
}
