import { relative } from "node:path";
import { fromSchema, tool, toolset } from "../../runtime/index.js";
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

/** The runtime checks these arguments itself, as it must for JavaScript callers. */
type Maker = (...args: unknown[]) => unknown;

/** Builds the value with the real runtime, so that the schemas are the real ones. Each function is an empty stand-in. */
const make = memoise((found: ToolValue): unknown => {
  switch (found.kind) {
    case "tool":
      return (tool as Maker)(() => {}, found.options, found.compiled);
    case "fromSchema":
      return (fromSchema as Maker)(found.schema, () => {}, found.options);
    case "toolset":
      return (toolset as Maker)(...found.members.map(make));
    case "array":
      return found.members.map(make);
    case "object":
      return Object.fromEntries(found.members.map(([key, member]) => [key, make(member)]));
  }
});

function describeUnknown({ fileName, line, column, text }: Unknown): string {
  return `  ${relative(".", fileName)}:${line}:${column}  ${text.split("\n", 1)[0]?.trim().slice(0, 80)}`;
}

/** Gives the tools that a file exports, without running any of it. They describe themselves, but do nothing. */
export function readTools(file: string): Toolset {
  const fileName = withForwardSlashes(sourcePath(file));
  const { exports, fileNames, diagnostics, unknowns } = readExports(sharedWorkspace.engineFor(fileName), fileName);
  // The compiler reads on past a syntax error, and would describe code that cannot run.
  for (const source of fileNames) transpile(source, readSource(source), { jsx: "preserve" });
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
