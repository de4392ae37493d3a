// The two things in a TypeScript module that CommonJS has no form for: `import.meta` and top-level `await`.
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type * as ts from "typescript";
import { sharedWorkspace } from "../../workspace/workspace.js";

/** As long as `import.meta`, so that no column moves. */
const META_CALL = "__getMeta()";

export function hasTopLevelAwait(fileName: string, text: string): boolean {
  return sharedWorkspace.withCompiler(fileName, (compiler) =>
    compiler.withSyntax(fileName, text, ({ file, SyntaxKind }) => {
      function awaits(node: ts.Node): boolean {
        const { kind, parameters, awaitModifier } = node as ts.Node & Partial<ts.ForOfStatement & ts.ArrowFunction>;
        if (parameters) return false;
        const isAwaitUsing = kind === SyntaxKind.VariableDeclarationList && /^await\b/.test(node.getText());
        return (
          kind === SyntaxKind.AwaitExpression || isAwaitUsing || Boolean(awaitModifier ?? node.forEachChild(awaits))
        );
      }
      return awaits(file);
    }),
  );
}

/** Replaces each `import.meta` with a call of a function, which is declared at the end so that no line moves. */
export function withoutImportMeta(fileName: string, text: string): string {
  if (!text.includes("import.meta")) return text;
  let replaced = text;
  sharedWorkspace.withCompiler(fileName, (compiler) =>
    compiler.withSyntax(fileName, text, ({ file, SyntaxKind }) => {
      function visit(node: ts.Node): void {
        if (node.kind === SyntaxKind.MetaProperty && node.getText() === "import.meta") {
          replaced = replaced.slice(0, node.getStart()) + META_CALL + replaced.slice(node.end);
        }
        node.forEachChild(visit);
      }
      visit(file);
    }),
  );
  const meta = JSON.stringify({ url: pathToFileURL(fileName).href, filename: fileName, dirname: dirname(fileName) });
  return `${replaced}\nfunction ${META_CALL} { return (__getMeta.value ??= ${meta}); }\n`;
}
