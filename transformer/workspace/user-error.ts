/** An error in the user's code or set-up, for which our stack trace would be only noise. */
export const userError = (name: "CompileError" | "MissingCompilerError", message: string): Error =>
  Object.assign(new Error(message), { name, stack: `${name}: ${message}` });
