import { MAX_DELAY_MS } from "../call/interrupt.js";
import { ToolError } from "../errors/tool-error.js";
import { whenFree } from "./queue.js";
import { withinSandbox } from "./sandbox-source.js";

/** One program to run. */
export interface Program {
  /** The body of an async function, if the model did as it was asked. It may use `tools` and nothing else of the host's. */
  code: string;
  /** Each takes the arguments, and resolves to JSON or rejects with a `ToolError` whose message the program may see. */
  tools: Record<string, (args: unknown) => Promise<unknown>>;
  /** Fires when the program must stop. */
  signal: AbortSignal;
  limits: ProgramLimits;
}

export interface ProgramLimits {
  /** Default: 30,000. It includes the time that the program's calls and their approvals take. */
  timeoutMs: number;
  /** Default: 64 MiB. */
  memoryBytes: number;
  /** How many calls it may make. Default: 200. */
  calls: number;
  /** Characters of what it returns and logs that a model is sent. Default: 50,000. */
  outputLength: number;
}

/** Runs a program in a sandbox, and gives its value. Only the message of a `ToolError` that it throws reaches the model. */
export type Executor = (program: Program) => PromiseLike<unknown>;

async function loadRun(): Promise<typeof import("run")> {
  try {
    return await import("run");
  } catch (cause) {
    throw new Error('codeMode needs the "run" package, or an executor option. Install it: npm install run@2', {
      cause,
    });
  }
}

/** The sandbox's own errors are about the program, so a model may read them. */
function forModel(
  error: unknown,
  { RunError, RunDetachedBridgeRequestError, RunTimeoutError }: typeof import("run"),
): unknown {
  if (error instanceof RunDetachedBridgeRequestError)
    return new ToolError("It ended before one of its calls did. Await every call.");
  // On a busy machine the sandbox's timer may fire before ours.
  const code = error instanceof RunTimeoutError ? "timeout" : undefined;
  return RunError.isInstance(error) ? new ToolError(error.message, { code }) : error;
}

/** Runs a program in QuickJS, through the `run` package. */
export const runInQuickJs: Executor = async ({ code, tools, signal, limits }) => {
  // The parser is large, so it loads with the sandbox.
  const [sandbox, { toFunctionBody }] = await Promise.all([loadRun(), import("./function-body.js")]);
  const source = withinSandbox(toFunctionBody(code));
  async function call(name: string, args: string): Promise<string> {
    try {
      return JSON.stringify({ value: await tools[name]?.(JSON.parse(args)) });
    } catch (error) {
      const { message, code } = error as ToolError;
      return JSON.stringify({ error: { message, code } });
    }
  }
  // Our own count refuses a call with a message that the program can catch. These stop one that never gives up.
  const requests = 2 * limits.calls + 2;
  let failure: ToolError | undefined;
  const fail = (message: string): void => {
    failure = new ToolError(message);
  };
  const attempt = () =>
    sandbox.run<string>({
      source,
      hostFunctions: { host: { call, fail } },
      abortSignal: signal,
      limits: {
        // The signal is to fire first, since it also stops the calls.
        timeoutMs: Math.min(limits.timeoutMs + 1000, MAX_DELAY_MS),
        memoryLimitBytes: limits.memoryBytes,
        maxHostFunctionOutputBytes: limits.memoryBytes,
        maxResultBytes: Math.min(Math.max(4 * limits.outputLength, 2 ** 22), 2 ** 30),
        maxBridgeRequests: requests,
        maxInFlightBridgeRequests: requests,
      },
    });
  // A program that starts late still has half of its time.
  const waitMs = limits.timeoutMs / 2;
  const isBusy = (error: unknown): boolean => error instanceof sandbox.RunConcurrencyError;
  const outcome = await whenFree(attempt, isBusy, waitMs).catch((error: unknown) => {
    throw failure ?? forModel(error, sandbox);
  });
  if (failure) throw failure;
  if (!outcome)
    throw new Error(`No worker of the sandbox came free within ${waitMs} ms. Raise setMaxWorkers() of "run".`);
  const { value, logs = [] } = JSON.parse(outcome.status === "completed" ? outcome.value : "{}");
  return logs.length > 0 ? { result: value ?? null, logs } : value;
};
