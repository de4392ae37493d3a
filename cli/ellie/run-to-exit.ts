import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Readable } from "node:stream";
import spawn from "cross-spawn";
import { codeOf } from "../process/errors.js";

const MAX_OUTPUT_BYTES = 2 ** 20;

/** How a provider's process ended, and what it printed. */
interface Exit {
  /** `null` unless it exited by itself. */
  status: number | null;
  /** Absent after success. */
  failure: string | undefined;
  stdout: string;
  stderr: string;
}

/** Node's own `spawn` cannot start `npx` or any other `.cmd` file on Windows, so this uses cross-spawn's. */
export function runToExit(command: string, args: string[], input: string, timeoutMs: number): Promise<Exit> {
  const child = spawn(command, args, { windowsHide: true }) as ChildProcessWithoutNullStreams;
  let failure: string | undefined;
  function stop(reason: string): void {
    failure ??= reason;
    child.kill("SIGKILL");
    // A process that the provider started may still hold these open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
  function collect(stream: Readable): () => string {
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_OUTPUT_BYTES) stop("it printed more than 1 MB and was stopped");
      else chunks.push(chunk);
    });
    return () => Buffer.concat(chunks).toString();
  }
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  const late = `it did not finish in ${timeoutMs / 1000} s and was stopped; its outcome is unknown`;
  const timer = setTimeout(stop, timeoutMs, late);
  child.on("error", (error) => {
    const code = codeOf(error);
    failure ??= code === "ENOENT" ? `the command "${command}" was not found` : `it could not start (${code})`;
  });
  // A provider need not read its input.
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve) =>
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      const status = failure ? null : code;
      if (code !== 0) failure ??= signal ? `it was ended by ${signal}` : `it exited with code ${code}`;
      resolve({ status, failure, stdout: stdout(), stderr: stderr() });
    }),
  );
}
