import { realpathSync } from "node:fs";
import { isFile, SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { CommandError, EXIT } from "../process/errors.js";

/** The real path of the source file that the command line names. */
export function sourcePath(file: string): string {
  if (!isFile(file)) throw new CommandError(`there is no file at ${file}.`, EXIT.usage);
  if (!SOURCE_FILE.test(file)) throw new CommandError(`${file} is not a TypeScript or JavaScript file.`, EXIT.usage);
  return realpathSync.native(file);
}
