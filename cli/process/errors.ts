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
    throw new CommandError(`this command needs ${name}. Install it with: ${installCommand(name)}`, EXIT.usage);
  }
}

/** Tells a call that was refused from one that ran, or may have. */
export const exitCodeOf = (code: ToolErrorCode): number =>
  code === "failed" || code === "timeout" || code === "aborted" ? EXIT.failed : EXIT.refused;
