import type { Engine } from "../engines/engine.js";
import type { Fact, Facts } from "../staleness/facts.js";
import type { Compiler } from "./compiler.js";
import type { Layout } from "./layout.js";
import type { ProjectAnalysis } from "./project.js";

export interface WorkspaceAnalysis extends ProjectAnalysis {
  facts: Facts;
}

/** What an analysis was computed from, as JSON, so that a later process can tell whether it still holds. */
export interface Basis extends Pick<ProjectAnalysis, "unrelated"> {
  facts: [key: string, fact: Fact][];
}

/** Finds each file's project, and loads a compiler when it is first needed. Each answer is true of the disk as it is. */
export interface Workspace extends Pick<Layout, "configOf" | "manifestOf"> {
  /** Tells, without loading a compiler, whether {@link Workspace.analyse} would have anything to do. */
  mayHoldCalls(fileName: string, text: string): boolean;
  /**
   * Compiles the calls in a file, or gives `undefined`, without loading a compiler, when it cannot hold any.
   * `text` may differ from what is on disk. Offsets refer to it, less any byte order mark.
   * The dependencies include the tsconfig files.
   */
  analyse(fileName: string, text: string): WorkspaceAnalysis | undefined;
  isCurrent(basis: Basis): boolean;
  /** An engine whose program holds the file. It is good until the workspace is next used. */
  engineFor(fileName: string): Engine;
  /** Runs a job with the compiler of the file's project. Throws a `MissingCompilerError` if there is none. */
  withCompiler<Result>(fileName: string, job: (compiler: Compiler) => Result): Result;
  /** Ends any compiler process. The workspace starts another if it is used again. */
  close(): void;
}
