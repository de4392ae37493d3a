import { CommandError, codeOf, EXIT, messageOf } from "./errors.js";

/** Node's codes for an import that it cannot follow. */
const IMPORT_FAILURE = /MODULE_NOT_FOUND$|^ERR_(?:IMPORT_|PACKAGE_|UNSUPPORTED_DIR_IMPORT|UNKNOWN_FILE_EXTENSION)/;

/** Errors whose message already says where the user's mistake is. They may come from another thread, so go by shape. */
const isLocated = (error: unknown): boolean =>
  error instanceof Error &&
  (error.name === "CompileError" ||
    error.message.startsWith("Transform failed with") ||
    IMPORT_FAILURE.test(`${codeOf(error)}`));

/** Prints why a command stopped and sets the exit code. Only an unforeseen error shows its stack. */
export function reportFailure(error: unknown): void {
  process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.failed;
  if (error instanceof CommandError) console.error("toolsig: %s", error.message);
  else console.error(isLocated(error) ? messageOf(error).replace(/^Transform failed with.*\n/, "") : error);
}
