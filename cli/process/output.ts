type Done = (error?: Error | null) => void;
type Logs = "stderr" | "nowhere";

/** Writes to the real standard output. */
export type Print = (data: string | Uint8Array, done?: Done) => void;

/** Time for work that a tool left running, before open connections and timers stop holding the command up. */
const GRACE_MS = 1000;

function redirect(stream: NodeJS.WriteStream, target: NodeJS.WriteStream | undefined): void {
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    const done = rest.find((argument) => typeof argument === "function") as Done | undefined;
    const encoding = typeof rest[0] === "string" ? (rest[0] as BufferEncoding) : undefined;
    if (target) target.write(chunk, encoding, done);
    else if (done) process.nextTick(done);
    // No "drain" would ever follow a `false`.
    return true;
  };
}

/** Keeps standard output for data. What the user's code prints from now on goes to standard error, or nowhere. */
export function reserveOutput(logs: Logs): Print {
  const print: Print = process.stdout.write.bind(process.stdout);
  redirect(process.stdout, logs === "stderr" ? process.stderr : undefined);
  if (logs === "nowhere") redirect(process.stderr, undefined);
  return print;
}

/** Ends the process once all that was printed has been taken, even if the user's code has left something open. */
export function exitAfter(print: Print): void {
  print("", () => setTimeout(() => process.exit(), GRACE_MS).unref());
}

/** Runs a command that loads the user's code, between `reserveOutput` and `exitAfter`. */
export function withOutput(command: (print: Print) => Promise<void>, logs: Logs = "stderr"): Promise<void> {
  const print = reserveOutput(logs);
  return command(print).finally(() => exitAfter(print));
}

export function warn(message: string): void {
  process.stderr.write(`toolsig: ${message}\n`);
}

/** Spells out the characters with which a model's text could redraw the terminal or hide part of itself. */
export const visible = (text: string): string =>
  text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
