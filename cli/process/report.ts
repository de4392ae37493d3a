import { CommandError, codeOf, EXIT, messageOf } from "./errors.js";

/** Node's codes for an import that it cannot follow. */
const IMPORT_FAILURE = /MODULE_NOT_FOUND$|^ERR_(?:IMPORT_|PACKAGE_|UNSUPPORTED_DIR_IMPORT|UNKNOWN_FILE_EXTENSION)/;

/** Errors whose message says where the user's mistake is. One from the hooks' thread loses its class, so go by name. */
const isLocated = (error: unknown): boolean =>
  error instanceof Error && (error.name === "CompileError" || IMPORT_FAILURE.test(`${codeOf(error)}`));

/** Prints why a command stopped and sets the exit code. Only an unforeseen error shows its stack. */
export function reportFailure(thrown: unknown): void {
  const lacksCompiler = thrown instanceof Error && thrown.name === "MissingCompilerError";
  const error = lacksCompiler ? new CommandError(thrown.message, EXIT.usage) : thrown;
  process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.failed;
  if (error instanceof CommandError) console.error("toolsig: %s", error.message);
  else console.error(isLocated(error) ? messageOf(error) : error);
}
