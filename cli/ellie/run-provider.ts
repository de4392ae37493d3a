import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Readable } from "node:stream";
import spawn from "cross-spawn";
import { unlessUnreadable } from "../../transformer/workspace/disk.js";
import { codeOf } from "../process/errors.js";
import type { ProviderConfig } from "./config.js";
import { expandArgument } from "./expand.js";

const MAX_OUTPUT_BYTES = 2 ** 20;
export const SHOWN_CHARACTERS = 2000;

/** Why a provider gave no result. The message holds nothing that the provider printed; `output` does. */
export class ProviderError extends Error {
  constructor(
    message: string,
    readonly output = "",
  ) {
    super(message);
  }
}

export const isJson = (text: string): boolean => unlessUnreadable(() => JSON.parse(text)) !== undefined;

/** Gives what a provider prints for this input. With no input, asks for its specification. */
export async function runProvider(provider: ProviderConfig, timeoutMs: number, input?: string): Promise<string> {
  const { command } = provider;
  const args = [...provider.args.map(expandArgument), ...(input === undefined ? ["spec"] : [])];
  // Node's own `spawn` cannot start `npx` or any other `.cmd` file on Windows, so this is cross-spawn's.
  const child = spawn(command, args, { windowsHide: true }) as ChildProcessWithoutNullStreams;
  /** Set if it did not start, or was stopped. */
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
  await new Promise((resolve) => child.on("close", resolve));
  clearTimeout(timer);

  const { exitCode, signalCode } = child;
  // A provider that fails with JSON of its own is explaining itself to the model.
  const isAnswer = exitCode === 0 || (input !== undefined && !signalCode && isJson(stdout()));
  if (isAnswer && !failure) return stdout().trim();
  failure ??= signalCode ? `it was ended by ${signalCode}` : `it exited with code ${exitCode}`;
  throw new ProviderError(failure, (stderr() || stdout()).trim().slice(-SHOWN_CHARACTERS));
}
