import type { CallSettings } from "../runtime/call/types.js";

/** The options of every command that runs tools. */
export interface CallFlags {
  yes?: boolean;
  context?: object;
}

/** Without `--yes`, a call that needs approval is put to the person at the terminal. */
export function toCallSettings({ yes, context }: CallFlags): CallSettings {
  return { context, approve: async (call) => yes || (await import("./process/terminal.js")).confirmCall(call) };
}

/** For a command that cannot ask at a terminal. `--yes` means that its caller has already asked the user. */
export function toUnattendedSettings({ yes, context }: CallFlags): CallSettings & Pick<CallFlags, "context"> {
  return { context, approve: yes ? () => true : undefined };
}
