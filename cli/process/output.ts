type Done = (error?: Error | null) => void;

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
export function reserveOutput(logs: "stderr" | "nowhere"): Print {
  const print: Print = process.stdout.write.bind(process.stdout);
  redirect(process.stdout, logs === "stderr" ? process.stderr : undefined);
  if (logs === "nowhere") redirect(process.stderr, undefined);
  return print;
}

/** Ends the process once all that was printed has been taken, even if the user's code has left something open. */
export function exitAfter(print: Print): void {
  print("", () => setTimeout(() => process.exit(), GRACE_MS).unref());
}

export function warn(message: string): void {
  process.stderr.write(`toolsig: ${message}\n`);
}
