import { relative } from "node:path";
import { toolset } from "../../runtime/tools/toolset.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { readExports, type ToolValue, type Unknown } from "../../transformer/exports/exports.js";
import { reportDiagnostics } from "../../transformer/hosts/common/compile.js";
import { transpile } from "../../transformer/hosts/common/transpile.js";
import { memoise } from "../../transformer/memoise.js";
import { readSource, withForwardSlashes } from "../../transformer/workspace/disk.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { CommandError, explained } from "../process/errors.js";
import { exportedTools } from "./exported-tools.js";
import { sourcePath } from "./source-path.js";
import { standInFor } from "./stand-in.js";

const make = memoise((found: ToolValue): unknown => {
  switch (found.kind) {
    case "tool":
      return standInFor(found.tool);
    case "toolset":
      return toolset(...(found.members.map(make) as []));
    case "array":
      return found.members.map(make);
    case "object":
      return Object.fromEntries(found.members.map(([key, member]) => [key, make(member)]));
  }
});

function describeUnknown({ fileName, line, column, text }: Unknown): string {
  return `  ${relative(".", fileName)}:${line}:${column}  ${text.split("\n", 1)[0]?.trim().slice(0, 80)}`;
}

/** The compiler reads on past a syntax error, and would describe code that cannot run. */
export function checkSyntax(fileNames: Iterable<string>): void {
  for (const fileName of fileNames) transpile(fileName, readSource(fileName), { jsx: "preserve" });
}

/** Gives the tools that a file exports, without running any of it. They describe themselves, but do nothing. */
export function readTools(file: string): Toolset {
  const fileName = withForwardSlashes(sourcePath(file));
  const { exports, fileNames, diagnostics, unknowns } = readExports(sharedWorkspace.engineFor(fileName), fileName);
  checkSyntax(fileNames);
  reportDiagnostics(diagnostics);
  if (unknowns.length > 0) {
    const places = unknowns.map(describeUnknown).join("\n");
    throw new CommandError(
      `only running the code can tell these values:\n${places}\nMake them constants, or pass --run.`,
    );
  }
  const values = explained(() => make({ kind: "object", members: exports }), file);
  return exportedTools(values as object, file);
}
