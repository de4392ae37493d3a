import { dirname, extname, isAbsolute, join, relative } from "node:path";
import { withCallData } from "../../transformer/hosts/common/compile.js";
import { markAsCompiledCopy } from "../../transformer/workspace/compiled-copy.js";
import { SOURCE_FILE, withForwardSlashes } from "../../transformer/workspace/disk.js";
import { isPath } from "../../transformer/workspace/resolve.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import type { SourceModule } from "./modules.js";

const withoutExtension = (path: string): string => path.replace(SOURCE_FILE, "");

/** Where the copy of an imported file goes. Beside its source, it keeps that file's config and `__dirname`. */
export const copyBeside = (path: string): string => `${withoutExtension(path)}.compiled${extname(path)}`;

const pathFrom = (folder: string, path: string): string =>
  withForwardSlashes(relative(folder, path)).replace(/^(?!\.\.(?:\/|$))/, "./");

/** The path may go between any kind of quotes. */
const escaped = (path: string): string => path.replace(/["'`\\]|\$(?=\{)/g, "\\$&");

/** The extension with which to import a copy: the one that the user wrote, or else the one that Node would need. */
function extensionFor(specifier: string, copy: string, needsExtensions: boolean): string {
  const [written] = SOURCE_FILE.exec(specifier) ?? [];
  return written ?? (needsExtensions && !isPath(specifier) ? extname(copy).replace(/[jt]sx?$/, "js") : "");
}

/**
 * The text of a module's copy: its calls have their data, and its imports lead to the same files or to their copies.
 * `copies` gives the path of each copy by the path of its source.
 */
export function copyOf(module: SourceModule, copies: Map<string, string>): string {
  const { fileName, text, references, analysis } = module;
  const needsExtensions = /^node/i.test(sharedWorkspace.scanner.configOf(fileName)?.compilerOptions.module ?? "");
  const [from, to] = [dirname(fileName), dirname(copies.get(fileName) ?? fileName)];

  function redirect({ text: specifier, target }: SourceModule["references"][number]): string | undefined {
    const copy = target && copies.get(target);
    if (copy) return pathFrom(to, withoutExtension(copy)) + extensionFor(specifier, copy, needsExtensions);
    if (from === to || !isPath(specifier) || isAbsolute(specifier)) return undefined;
    const moved = pathFrom(to, join(from, specifier));
    return specifier.endsWith("/") ? moved.replace(/\/?$/, "/") : moved;
  }

  const source = withCallData(text, analysis?.calls ?? []);
  for (const reference of references) {
    const path = redirect(reference);
    if (path) source.update(reference.start, reference.end, escaped(path));
  }
  return markAsCompiledCopy(source.toString());
}
