import type { FileAnalysis } from "../analysis.js";
import type { Engine } from "../engines/engine.js";
import type { Layout } from "./layout.js";
import type { NativeProcess } from "./native-compiler.js";

export interface WorkspaceAnalysis extends FileAnalysis {
  /** Paths at which there is no file, and where a new one can change this result. */
  missing: string[];
}

/** Finds each file's project, loads one engine for it when first needed, and keeps it in step with the disk. */
export interface Workspace extends Pick<Layout, "configOf" | "manifestOf"> {
  /** Tells, without loading an engine, whether {@link Workspace.analyse} would have anything to do. */
  mayHoldCalls(fileName: string, text: string): boolean;
  /**
   * Compiles the calls in a file, or gives `undefined`, without loading an engine, when it cannot hold any.
   * Offsets refer to `text`, which may differ from what is on disk. The dependencies include the tsconfig files.
   */
  analyse(fileName: string, text: string): WorkspaceAnalysis | undefined;
  /** An up-to-date engine whose program holds the file. It is good until the workspace is next used. */
  engineFor(fileName: string): Engine;
  /** The running TypeScript 7 of the file's project, if that has one. */
  nativeProcessFor(fileName: string): NativeProcess | undefined;
  /** Ends any compiler process. The workspace starts another if it is used again. */
  close(): void;
}
