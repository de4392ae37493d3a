import { analyse } from "../analyse.js";
import type { FileAnalysis } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import { applyEdits, type ImportGraph, readNode } from "./import-graph.js";

export interface LoadedProgram {
  engine: Engine;
  /** Without the standard library. */
  fileNames: readonly string[];
}

/** The analyses of one project's files. Each is kept from one program to the next, until an edit can reach it. */
export class Analyses {
  readonly #kept = new Map<string, FileAnalysis>();
  #graph: ImportGraph | undefined;

  constructor(
    private program: LoadedProgram,
    private readonly options = { listsDependencies: false },
  ) {}

  has(fileName: string): boolean {
    return this.#kept.has(fileName);
  }

  /** Analyses the files that have no current analysis, in one batch. Those outside the program are left out. */
  of(fileNames: readonly string[]): FileAnalysis[] {
    const unread = fileNames.filter((fileName) => !this.has(fileName));
    for (const analysis of analyse(this.program.engine, unread, this.options)) {
      this.#kept.set(analysis.fileName, analysis);
    }
    return fileNames.flatMap((fileName) => this.#kept.get(fileName) ?? []);
  }

  /** Learns which file imports which, while the program is still alive. Without this, any edit reaches every file. */
  prepareForEdits(): void {
    const { engine, fileNames } = this.program;
    this.#graph ??= new Map(
      fileNames.filter((path) => !isInstalled(path)).map((path) => [path, readNode(engine, path)]),
    );
  }

  /**
   * Moves on to the next program, and forgets what the edits can reach. Gives the files that they reach.
   * `undefined`, as an argument or a result, means that any file may have changed.
   */
  advance(next: LoadedProgram, edited: readonly string[] | undefined): Set<string> | undefined {
    if (!edited || next.fileNames.join("\n") !== this.program.fileNames.join("\n")) this.#graph = undefined;
    this.program = next;
    const reached = edited && this.#graph && applyEdits(this.#graph, next.engine, edited);
    for (const [fileName, { dependencies }] of this.#kept) {
      if (!reached || [fileName, ...dependencies].some((path) => reached.has(path))) this.#kept.delete(fileName);
    }
    return reached;
  }
}
