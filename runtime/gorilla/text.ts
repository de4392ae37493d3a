// Finds the calls in a model's text, whether they are written as Python or as JSON.

import type { Call, CallSettings } from "../call/types.js";
import { exceed, resolveLimits } from "../errors/limits.js";
import { invalidArguments, truncated } from "../errors/messages.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { readCallText, type WrittenCall } from "./call-text.js";
import { readJsonCalls } from "./json-calls.js";

/** A server that keeps special tokens leaves the one that ends the turn. */
const END_TOKEN = /(<\|(eo[mt](_id)?|im_end|end(oftext)?)\|>|<\/s>|<end_of_turn>)$/;

/** Positional arguments follow the order in which the model saw the parameters. */
export function nameArguments(tools: AnyToolset, { name, positional, keywords }: WrittenCall): Call {
  const keys = Object.keys(tools.get(name)?.schema.parameters.properties ?? {});
  const named = positional.slice(0, keys.length).map((value, index) => [keys[index] as string, value] as const);
  const issues = named
    .filter(([key]) => Object.hasOwn(keywords, key))
    .map(([key]) => ({ path: [key], expected: "one value", received: "one by position and one by name" }));
  if (positional.length > keys.length && tools.get(name)) {
    issues.push({ path: [], expected: `at most ${keys.length} by position`, received: String(positional.length) });
  }
  const args = named.length > 0 ? { ...Object.fromEntries(named), ...keywords } : keywords;
  return { name, arguments: args, refusal: issues.length > 0 ? invalidArguments(issues) : undefined };
}

export function callsInText(tools: AnyToolset, text: string, settings: CallSettings): Call[] {
  const limits = resolveLimits(settings.limits);
  if (text.length > limits.size) exceed("size", limits);
  const isTool = (name: string): boolean => tools.get(name) !== undefined;
  function read(answer: string): Call[] {
    const calls = readJsonCalls(answer, limits, isTool);
    return calls.length > 0 ? calls : readCallText(answer, limits, isTool).map((call) => nameArguments(tools, call));
  }

  const whole = text.trimEnd().replace(END_TOKEN, "");
  const [opener, closer] = /^\s*\[THINK\]/.test(whole) ? ["[THINK]", "[/THINK]"] : ["<think>", "</think>"];
  const thoughtEnd = whole.indexOf(closer);
  if (!whole.trimStart().startsWith(opener)) {
    // Some templates put "<think>" in the prompt, so that only its end is in the reply, on a line of its own.
    const calls = read(whole);
    if (calls.length > 0 || whole[thoughtEnd - 1] !== "\n") return calls;
  }
  if (thoughtEnd < 0) throw truncated();
  return read(whole.slice(thoughtEnd + closer.length));
}
