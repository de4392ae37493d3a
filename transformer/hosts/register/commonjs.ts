// The two things in a TypeScript module that CommonJS has no form for: `import.meta` and top-level `await`.

import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type * as ts from "typescript";
import { findAll } from "../../syntax.js";
import { sharedWorkspace } from "../../workspace/workspace.js";

/** As long as `import.meta`, so that no column moves. */
const META_CALL = "__getMeta()";

export function hasTopLevelAwait(fileName: string, text: string): boolean {
  return sharedWorkspace.withSyntax(fileName, text, ({ file, SyntaxKind }) => {
    const awaits = (node: ts.Node): boolean =>
      node.kind === SyntaxKind.AwaitExpression ||
      (node.kind === SyntaxKind.VariableDeclarationList && /^await\b/.test(node.getText())) ||
      (node as ts.ForOfStatement).awaitModifier !== undefined;
    return findAll(file, awaits, (node) => !(node as ts.ArrowFunction).parameters).length > 0;
  });
}

/** Replaces each `import.meta` with a call of a function, which is declared at the end so that no line moves. */
export function withoutImportMeta(fileName: string, text: string): string {
  if (!text.includes("import.meta")) return text;
  const replaced = sharedWorkspace.withSyntax(fileName, text, ({ file, SyntaxKind }) => {
    const uses = findAll(file, (node) => node.kind === SyntaxKind.MetaProperty && node.getText() === "import.meta");
    return uses.reduce((code, use) => code.slice(0, use.getStart()) + META_CALL + code.slice(use.end), text);
  });
  const meta = JSON.stringify({ url: pathToFileURL(fileName).href, filename: fileName, dirname: dirname(fileName) });
  return `${replaced}\nfunction ${META_CALL} { return (__getMeta.value ??= ${meta}); }\n`;
}
