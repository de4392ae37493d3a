import type { FileAnalysis } from "../analysis.js";
import type { Engine } from "../engines/engine.js";

/** Finds each file's project, loads one engine for it when first needed, and keeps it in step with the disk. */
export interface Workspace {
  /**
   * Compiles the calls in a file, or gives `undefined`, without loading an engine, when it cannot hold any.
   * Offsets refer to `text`, which may differ from what is on disk. The dependencies include the tsconfig files.
   */
  analyse(fileName: string, text: string): FileAnalysis | undefined;
  /** An up-to-date engine whose program holds the file. */
  engineFor(fileName: string): Engine;
  /** Ends any compiler process. The workspace starts another if it is used again. */
  close(): void;
}
