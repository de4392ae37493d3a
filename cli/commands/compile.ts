import { existsSync } from "node:fs";
import { extname, relative, resolve } from "node:path";
import { reportDiagnostics } from "../../transformer/hosts/common/compile.js";
import type { Facts } from "../../transformer/staleness/facts.js";
import { isCompiledCopy } from "../../transformer/workspace/compiled-copy.js";
import { foldersAbove, fullPath, realPath, withForwardSlashes } from "../../transformer/workspace/disk.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { copyBeside, copyOf } from "../compile/copy.js";
import { modulesToCopy, readModule } from "../compile/modules.js";
import { sourcePath } from "../load/source-path.js";
import { EXIT, reportFailure, UsageError } from "../process/errors.js";
import { warn } from "../process/output.js";
import { runAttached } from "../process/run-attached.js";
import { readTextFile, writeTextFile } from "../process/text.js";

export interface CompileOptions {
  out: string;
  watch?: boolean;
  check?: boolean;
}

/** Imports are resolved from a file's real path, so a link above the copy must be followed, even before it exists. */
function realPathOf(path: string): string {
  const folder = foldersAbove(resolve(path)).find(existsSync) ?? ".";
  return fullPath(realPath(folder), relative(folder, path));
}

/** The path and text of each copy, made from the sources as they are now. */
function makeCopies(entry: string, out: string): [path: string, text: string][] {
  if (isCompiledCopy(readModule(entry).text)) {
    throw new UsageError(`${relative(".", entry)} is a compiled copy. Name its source instead.`);
  }
  const modules = modulesToCopy(entry);
  reportDiagnostics(modules.flatMap(({ analysis }) => analysis?.diagnostics ?? []));

  const pathOf = (fileName: string): string => (fileName === entry ? out : copyBeside(fileName));
  const copies = new Map(modules.map(({ fileName }) => [fileName, pathOf(fileName)]));
  if (new Set(copies.values()).size < copies.size) {
    throw new UsageError("the copy of an imported file goes where --out does. Choose another name.");
  }
  return modules.map((module) => [relative(".", pathOf(module.fileName)), copyOf(module, copies)]);
}

/** Leaves a copy that is up to date untouched, or a build that watches it and runs this command would run forever. */
function save(copies: [path: string, text: string][]): void {
  const changed = copies.filter(([path, text]) => {
    const old = readTextFile(path);
    if (old === undefined || isCompiledCopy(old)) return old !== text;
    throw new UsageError(`${path} was not written by toolsig compile, so it is left as it is.`);
  });
  // Imported files come first, so that a build which watches the entry finds them.
  for (const [path, text] of changed.reverse()) writeTextFile(path, text);
  if (changed.length > 0) warn(`wrote ${changed.map(([path]) => path).join(", ")}`);
}

export async function writeCopies(file: string, command: string[], options: CompileOptions): Promise<void> {
  const { out, watch, check } = options;
  const entry = withForwardSlashes(sourcePath(file));
  if (extname(out) !== extname(file)) {
    throw new UsageError(`--out must end in ${extname(file)}, since the copy is source code too.`);
  }
  if (command.length > 0 && !watch) throw new UsageError("compile takes one file. A command after -- needs --watch.");
  const outPath = realPathOf(out);
  if (check) {
    const { checkSaved } = await import("../schema/saved-file.js");
    for (const [path, text] of makeCopies(entry, outPath)) checkSaved(path, text);
    return;
  }
  if (!watch) return save(makeCopies(entry, outPath));

  const { disk } = sharedWorkspace.scanner;
  function update(): Facts {
    const facts: Facts = new Map();
    try {
      disk.record(facts, () => save(makeCopies(entry, outPath)));
    } catch (error) {
      reportFailure(error);
    }
    return facts;
  }
  const { watchFacts } = await import("../process/watch-facts.js");
  const facts = update();
  // No edit to the sources can put a mistake in the command line right.
  if (process.exitCode === EXIT.usage) return;
  void watchFacts(disk, facts, update);
  if (command.length > 0) process.exit(await runAttached(command));
}
