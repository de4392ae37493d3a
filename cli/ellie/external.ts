import type { FunctionSchema } from "../../runtime/json/schema.js";
import { isRecord } from "../../runtime/json/values.js";
import { messageOf } from "../process/errors.js";
import type { ProviderConfig } from "./config.js";
import { expandArgument } from "./expand.js";
import { runToExit } from "./run-to-exit.js";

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

async function run(provider: ProviderConfig, extra: string[], input: string, timeoutMs: number): Promise<string> {
  const args = [...provider.args.map(expandArgument), ...extra];
  const { status, failure, stdout, stderr } = await runToExit(provider.command, args, input, timeoutMs);
  // A provider that fails with JSON of its own is explaining itself to the model.
  const isAnswer = extra.length === 0 && status !== null && isJson(stdout);
  if (!failure || isAnswer) return stdout.trim();
  throw new ProviderError(failure, (stderr || stdout).trim().slice(-SHOWN_CHARACTERS));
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
