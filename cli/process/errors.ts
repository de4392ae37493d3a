import type { ToolErrorCode } from "../../runtime/errors/tool-error.js";
import { installCommand } from "../../transformer/workspace/install-command.js";

/** The command's exit codes. `build` and `check` use the compiler's instead. */
export const EXIT = { ok: 0, failed: 1, usage: 2, refused: 3 } as const;

/** A problem that the user can fix, and so is shown as a message and not as a stack trace. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(message);
  }
}

/** A mistake in the command line or the configuration. */
export class UsageError extends CommandError {
  override readonly exitCode = EXIT.usage;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Runs a step whose exceptions are about the user's input, and already say what is wrong with it. */
export function explained<Result>(step: () => Result, subject?: string, exitCode?: number): Result {
  try {
    return step();
  } catch (error) {
    throw new CommandError(`${subject ? `${subject}: ` : ""}${messageOf(error).trimEnd()}`, exitCode);
  }
}

/** Loads an optional peer dependency, or says how to install it. */
export async function importPeer<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new UsageError(`this command needs ${name}. Install it with: ${installCommand(name)}`);
  }
}

/** Tells a call that was refused from one that ran, or may have. */
export const exitCodeOf = (code: ToolErrorCode): number =>
  code === "failed" || code === "timeout" || code === "aborted" ? EXIT.failed : EXIT.refused;

/** Node's codes for an import that it cannot follow. */
const IMPORT_FAILURE = /MODULE_NOT_FOUND$|^ERR_(?:IMPORT_|PACKAGE_|UNSUPPORTED_DIR_IMPORT|UNKNOWN_FILE_EXTENSION)/;

/** Errors whose message says where the user's mistake is. One from the hooks' thread loses its class, so go by name. */
const isLocated = (error: unknown): boolean =>
  error instanceof Error && (error.name === "CompileError" || IMPORT_FAILURE.test(`${codeOf(error)}`));

/** Prints why a command stopped and sets the exit code. Only an unforeseen error shows its stack. */
export function reportFailure(thrown: unknown): void {
  const lacksCompiler = thrown instanceof Error && thrown.name === "MissingCompilerError";
  const error = lacksCompiler ? new UsageError(thrown.message) : thrown;
  process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.failed;
  if (error instanceof CommandError) console.error("toolsig: %s", error.message);
  else console.error(isLocated(error) ? messageOf(error) : error);
}
