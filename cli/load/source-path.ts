import { realpathSync } from "node:fs";
import { isFile, SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { UsageError } from "../process/errors.js";

/** The real path of the source file that the command line names. */
export function sourcePath(file: string): string {
  if (!isFile(file)) throw new UsageError(`there is no file at ${file}.`);
  if (!SOURCE_FILE.test(file)) throw new UsageError(`${file} is not a TypeScript or JavaScript file.`);
  return realpathSync.native(file);
}
