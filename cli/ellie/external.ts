import type { FunctionSchema } from "../../runtime/json/schema.js";
import { isRecord } from "../../runtime/json/values.js";
import { messageOf } from "../process/errors.js";
import type { ProviderConfig } from "./config.js";
import { isJson, ProviderError, runProvider, SHOWN_CHARACTERS } from "./run-provider.js";

/** Asks a provider for its specification, and applies the configured name and overrides. */
export async function readSpec(provider: ProviderConfig, timeoutMs: number): Promise<FunctionSchema> {
  const text = await runProvider(provider, timeoutMs);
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
  const text = await runProvider(provider, timeoutMs, JSON.stringify(args));
  return isJson(text) ? text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g, "$1") : text;
}
