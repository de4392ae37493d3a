import { type ExecFileException, execFile } from "node:child_process";
import type { FunctionSchema } from "../../runtime/json/schema.js";
import { isRecord } from "../../runtime/json/values.js";
import { messageOf } from "../process/errors.js";
import type { ProviderConfig } from "./config.js";
import { expandArgument } from "./expand.js";

const MAX_OUTPUT_BYTES = 2 ** 20;
const SHOWN_CHARACTERS = 2000;

/** Why a provider gave no result. The message holds nothing that the provider printed; `output` does. */
export class ProviderError extends Error {
  constructor(
    message: string,
    readonly output = "",
  ) {
    super(message);
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function describeFailure(error: ExecFileException, command: string, timeoutMs: number): string {
  if (error.code === "ENOENT") return `the command "${command}" was not found`;
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return "it printed more than 1 MB and was stopped";
  if (error.killed) return `it did not finish in ${timeoutMs / 1000} s and was stopped; its outcome is unknown`;
  if (error.signal) return `it was ended by ${error.signal}`;
  return typeof error.code === "number" ? `it exited with code ${error.code}` : `it could not start (${error.code})`;
}

function run(provider: ProviderConfig, extra: string[], input: string, timeoutMs: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      provider.command,
      [...provider.args.map(expandArgument), ...extra],
      { timeout: timeoutMs, maxBuffer: MAX_OUTPUT_BYTES, killSignal: "SIGKILL", windowsHide: true },
      (error, stdout, stderr) => {
        // A provider that fails with JSON of its own is explaining itself to the model.
        const isAnswer = extra.length === 0 && typeof error?.code === "number" && isJson(stdout);
        if (!error || isAnswer) return resolve(stdout.trim());
        const output = (stderr || stdout).trim().slice(-SHOWN_CHARACTERS);
        reject(new ProviderError(describeFailure(error, provider.command, timeoutMs), output));
      },
    );
    // A provider need not read its input.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Asks a provider for its specification, and applies the configured name and overrides. */
export async function readSpec(provider: ProviderConfig, timeoutMs: number): Promise<FunctionSchema> {
  const text = await run(provider, ["spec"], "", timeoutMs);
  const bad = (problem: string): Error => new ProviderError(`its spec ${problem}`, text.slice(0, SHOWN_CHARACTERS));
  let spec: unknown;
  try {
    spec = JSON.parse(text);
  } catch (error) {
    throw bad(`is not JSON (${messageOf(error)})`);
  }
  if (!isRecord(spec) || typeof spec.name !== "string") throw bad("is not an object with a name");
  const description = provider.override.description ?? spec.description ?? undefined;
  if (description !== undefined && typeof description !== "string") throw bad("has a description that is not a string");
  const declared = spec.parameters ?? {};
  if (!isRecord(declared)) throw bad("has parameters that are not an object");
  // The package can be imported but not required, and the command is built as CommonJS.
  const { apply: mergePatch } = await import("tiny-merge-patch");
  const parameters = { type: "object", properties: {}, ...mergePatch(declared, provider.override.parameters ?? {}) };
  if (parameters.type !== "object") throw bad('has parameters whose type is not "object"');
  return { name: provider.name, description, parameters } as FunctionSchema;
}

/** Runs a provider on arguments. JSON output loses its spacing, but no digit of a number. */
export async function callProvider(provider: ProviderConfig, args: unknown, timeoutMs: number): Promise<string> {
  const text = await run(provider, [], JSON.stringify(args), timeoutMs);
  return isJson(text) ? text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g, "$1") : text;
}
