import type * as Sync from "typescript7/sync";
import type { FileAnalysis } from "../../transformer/analysis.js";
import { type MarkedSource, markCalls } from "./placeholders.js";
import type { ProjectState } from "./program.js";

/** Declarations are emitted from the user's own text, so they are exactly what `tsc` would write. */
export function emitDeclarations(program: Sync.Program, fileNames: string[]): Sync.EmitOutput {
  const { outputFiles, diagnostics } = program.getDeclarationEmit(fileNames.filter((name) => !name.endsWith(".json")));
  // Unlike `tsc`, the API also hands over declarations that have errors.
  const faulty = new Set(diagnostics.map(({ fileName }) => fileName));
  const sound = [...outputFiles].filter(([, { sourceFileName }]) => !faulty.has(sourceFileName));
  return { outputFiles: new Map(sound), diagnostics, emitSkipped: faulty.size > 0 };
}

/** Emits from a branch of the snapshot in which each call has a placeholder. That branch is never checked. */
export function emitJavaScript(
  { snapshot, program, engine }: ProjectState,
  fileNames: string[],
  analyses: FileAnalysis[],
): Sync.EmitOutput {
  const marked = new Map<string, MarkedSource>();
  const wanted = new Set(fileNames);
  for (const { fileName, calls } of analyses) {
    const source = calls.length > 0 && wanted.has(fileName) && engine.sourceFile(fileName);
    if (source) marked.set(fileName, markCalls(source.text, calls));
  }
  if (marked.size === 0) return program.getJavaScriptEmit(fileNames);

  const files = Object.fromEntries([...marked].map(([fileName, { text }]) => [fileName, text]));
  const branch = snapshot.update({ fileSystem: { kind: "layer", files }, ensurePrograms: [program.id] });
  const output = branch.getProgram(program.id)?.getJavaScriptEmit(fileNames);
  branch.dispose();
  if (!output) throw new Error("TypeScript lost the program while its text was updated");

  const outputFiles = new Map(output.outputFiles);
  for (const [path, { text, sourceFileName = "" }] of output.outputFiles) {
    const source = marked.get(sourceFileName);
    if (!source || path.endsWith(".map")) continue;
    outputFiles.set(path, { text: source.complete(text) });
    const mapPath = `${path}.map` as typeof path;
    const map = outputFiles.get(mapPath);
    if (map) outputFiles.set(mapPath, { text: source.correctMap(text, map.text) });
  }
  return { ...output, outputFiles };
}
