import { existsSync, realpathSync } from "node:fs";
import { extname, join, relative, resolve } from "node:path";
import spawn from "cross-spawn";
import { isError } from "../../transformer/analysis.js";
import { formatDiagnostic } from "../../transformer/diagnostics/format.js";
import { CompileError } from "../../transformer/hosts/common/compile.js";
import type { Facts } from "../../transformer/staleness/facts.js";
import { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import { isCompiledCopy } from "../../transformer/workspace/compiled-copy.js";
import { foldersAbove, withForwardSlashes } from "../../transformer/workspace/disk.js";
import { createLayout } from "../../transformer/workspace/layout.js";
import { copyBeside, copyOf } from "../compile/copy.js";
import { createModuleReader, modulesToCopy } from "../compile/modules.js";
import { sourcePath } from "../load/source-path.js";
import { CommandError, EXIT } from "../process/errors.js";
import { warn } from "../process/output.js";
import { reportFailure } from "../process/report.js";
import { readTextFile, writeTextFile } from "../process/text.js";

export interface CompileOptions {
  out: string;
  watch?: boolean;
  check?: boolean;
}

/** Imports are resolved from a file's real path, so a link above the copy must be followed, even before it exists. */
function realPathOf(path: string): string {
  const folder = foldersAbove(resolve(path)).find(existsSync) ?? ".";
  return withForwardSlashes(join(realpathSync.native(folder), relative(folder, path)));
}

/** Gives a function that makes the text of each copy, by its path, from the sources as they are then. */
function createCopier(disk: TrackedDisk, entry: string, out: string): () => [path: string, text: string][] {
  const layout = createLayout(disk);
  const read = createModuleReader(disk, layout);
  return () => {
    if (isCompiledCopy(read(entry).text)) {
      throw new CommandError(`${relative(".", entry)} is a compiled copy. Name its source instead.`, EXIT.usage);
    }
    const modules = modulesToCopy(entry, read);
    const diagnostics = modules.flatMap(({ analysis }) => analysis?.diagnostics ?? []);
    if (diagnostics.some(isError)) throw new CompileError(diagnostics.filter(isError));
    for (const warning of diagnostics) console.warn(formatDiagnostic(warning));

    const pathOf = (fileName: string): string => (fileName === entry ? out : copyBeside(fileName));
    const copies = new Map(modules.map(({ fileName }) => [fileName, pathOf(fileName)]));
    if (new Set(copies.values()).size < copies.size) {
      throw new CommandError("the copy of an imported file goes where --out does. Choose another name.", EXIT.usage);
    }
    return modules.map((module) => {
      const needsExtensions = /^node/i.test(layout.configOf(module.fileName)?.compilerOptions.module ?? "");
      return [relative(".", pathOf(module.fileName)), copyOf(module, copies, needsExtensions)];
    });
  };
}

/** Leaves a copy that is up to date untouched, or a build that watches it and runs this command would never rest. */
function save(copies: [path: string, text: string][]): void {
  const changed = copies.filter(([path, text]) => {
    const old = readTextFile(path);
    if (old === undefined || isCompiledCopy(old)) return old !== text;
    throw new CommandError(`${path} was not written by toolsig compile, so it is left as it is.`, EXIT.usage);
  });
  // Imported files come first, so that a build which watches the entry finds them.
  for (const [path, text] of changed.reverse()) writeTextFile(path, text);
  if (changed.length > 0) warn(`wrote ${changed.map(([path]) => path).join(", ")}`);
}

/** Runs the user's command, and ends when it does. */
function runBeside([program = "", ...args]: string[]): void {
  const child = spawn(program, args, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? EXIT.failed));
  child.on("error", ({ message }) => {
    warn(`cannot run ${program}: ${message}`);
    process.exit(EXIT.usage);
  });
}

export async function compile(file: string, command: string[], { out, watch, check }: CompileOptions): Promise<void> {
  const entry = withForwardSlashes(sourcePath(file));
  if (extname(out) !== extname(file)) {
    throw new CommandError(`--out must end in ${extname(file)}, since the copy is source code too.`, EXIT.usage);
  }
  if (command.length > 0 && !watch) {
    throw new CommandError("compile takes one file. A command after -- needs --watch.", EXIT.usage);
  }
  const disk = new TrackedDisk();
  const makeCopies = createCopier(disk, entry, realPathOf(out));
  if (check) {
    const { checkSaved } = await import("../schema/saved-file.js");
    for (const [path, text] of makeCopies()) checkSaved(path, text);
    return;
  }
  if (!watch) return save(makeCopies());

  function update(): Facts {
    const facts: Facts = new Map();
    try {
      save(disk.record(facts, makeCopies));
    } catch (error) {
      reportFailure(error);
    }
    return facts;
  }
  const { watchFacts } = await import("../process/watch-facts.js");
  const facts = update();
  // No edit to the sources can put a mistake in the command line right.
  if (process.exitCode === EXIT.usage) return;
  watchFacts(disk, facts, update);
  if (command.length > 0) runBeside(command);
}
