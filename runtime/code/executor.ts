import { MAX_DELAY_MS } from "../call/interrupt.js";
import { ToolError } from "../errors/tool-error.js";

/** One program to run. */
export interface Program {
  /** The body of an async function, which may use `tools` and nothing else of the host's. */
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

/**
 * `run` hides a host function's errors from the program, so they cross as data and are thrown again inside.
 * Arguments that JSON would lose are refused, since a refund of `NaN` would otherwise become a refund in full.
 * This is all on one line, so that an error's line number is that of the model's own code.
 */
const PRELUDE = `
  const logs = [];
  const lineOf = (error) => Number(error?.stack?.match(/run\\.js:(\\d+)/)?.[1]);
  const lineZero = lineOf(new Error()) - 1;
  const plain = (each) => (typeof each === "bigint" || each instanceof Error ? String(each) : each instanceof Set ? [...each] : each instanceof Map ? Object.fromEntries(each) : each);
  const show = (value) => (typeof value === "string" ? value : JSON.stringify(value, (_, each) => plain(each)));
  const log = (...values) => void logs.push(values.map(show).join(" "));
  const console = { log, info: log, warn: log, error: log, debug: log };
  const fail = ({ message, code }) => { throw Object.assign(new Error(message), { name: "ToolError", code }); };
  const refuse = (why) => fail({ message: "The call did not run: " + why + ".", code: "invalid_arguments" });
  function lossless(key, each) {
    const given = this[key];
    const kind = Object.prototype.toString.call(given).slice(8, -1);
    const isLost = kind === "Number" || kind === "Date" ? !Number.isFinite(+given) : given === undefined ? Array.isArray(this) : !/^(Null|Boolean|String|BigInt|Object|Array|Set|Map|Error)$/.test(kind);
    return isLost ? refuse((key ? key : "the argument") + " is " + (/Number|Date|Undefined/.test(kind) ? given : "a " + kind) + ", which JSON cannot hold") : plain(each);
  }
  const call = async (name, given) => {
    if (given.length > 1 || (given.length === 1 && given[0] == null)) refuse("a tool takes one object of arguments");
    const { value, error } = JSON.parse(await host.call(name, JSON.stringify(given[0] ?? {}, lossless)));
    return error ? fail(error) : value;
  };
  const tools = new Proxy({}, { get: (_, name) => (typeof name === "string" && name !== "then" ? (...given) => call(name, given) : undefined) });
  try { const value = await (async () => {`.replace(/\n\s*/g, " ");

/** `run` fails with an error of its own if calls are still pending, so the program's error is handed over first. */
const EPILOGUE = `
  })(); return show({ value, logs });
  } catch (error) {
    const line = lineOf(error) - lineZero;
    await host.fail([String(error) + (line > 1 ? " at line " + line : ""), ...logs].join("\\n"));
  }`;

async function loadRun(): Promise<typeof import("run")> {
  try {
    return await import("run");
  } catch (cause) {
    throw new Error('codeMode needs the "run" package, or an executor option. Install it: npm install run@2', {
      cause,
    });
  }
}

/** Runs a program in QuickJS, through the `run` package. */
export const runInQuickJs: Executor = async ({ code, tools, signal, limits }) => {
  const { run, RunError } = await loadRun();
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
  const outcome = await run<string>({
    source: PRELUDE + code + EPILOGUE,
    hostFunctions: { host: { call, fail } },
    abortSignal: signal,
    limits: {
      // The signal fires first, with our own message.
      timeoutMs: Math.min(limits.timeoutMs + 1000, MAX_DELAY_MS),
      memoryLimitBytes: limits.memoryBytes,
      maxHostFunctionOutputBytes: limits.memoryBytes,
      maxResultBytes: Math.min(Math.max(4 * limits.outputLength, 2 ** 22), 2 ** 30),
      maxBridgeRequests: requests,
      maxInFlightBridgeRequests: requests,
    },
  }).catch((error: unknown) => {
    throw failure ?? (RunError.isInstance(error) ? new ToolError(error.message) : error);
  });
  if (failure) throw failure;
  const { value = null, logs = [] } = JSON.parse(outcome.status === "completed" ? outcome.value : "{}");
  return logs.length > 0 ? { result: value, logs } : value;
};
