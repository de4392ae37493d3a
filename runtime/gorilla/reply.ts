import { resolveLimits } from "../call/limits.js";
import { invalidArguments } from "../errors/messages.js";
import { isObject, type PlainObject } from "../json/values.js";
import { isUnsafeEnding } from "../providers/endings.js";
import type { AnyToolset, Call, CallSettings } from "../tools/types.js";
import { readCallText, type WrittenCall } from "./call-text.js";

type FunctionCall = { name: string; arguments?: unknown };

/** The message in a reply from a Gorilla server. */
export interface GorillaMessage {
  content?: string | null | undefined;
  function_call?: FunctionCall | readonly FunctionCall[] | null | undefined;
  tool_calls?: readonly { id?: string; function?: FunctionCall }[] | null | undefined;
}

/** A reply from a Gorilla server. */
export interface GorillaResponse {
  choices: readonly { message?: GorillaMessage; text?: string; finish_reason?: string | null }[];
}

/** A model's text, or the response or message that holds it. */
export type GorillaReply = string | GorillaResponse | GorillaMessage;

/** A call, with the reason not to run it if one is known. */
export type ReadCall = Call & { refusal?: unknown };

/** Positional arguments follow the order in which the model saw the parameters. */
function nameArguments(tools: AnyToolset, { name, positional, keywords }: WrittenCall): ReadCall {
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

/** Gorilla's server lists positional arguments under the key "None". */
function readStructured(tools: AnyToolset, { name, arguments: args }: FunctionCall, id?: string): ReadCall {
  const { None: positional, ...keywords }: PlainObject = isObject(args) ? args : {};
  if (!Array.isArray(positional) || tools.get(name)?.schema.parameters.properties.None) {
    return { name, arguments: args, id };
  }
  return { ...nameArguments(tools, { name, positional, keywords }), id };
}

function readMessage(tools: AnyToolset, message: GorillaMessage, settings: CallSettings): ReadCall[] {
  const isTool = (name: string): boolean => tools.get(name) !== undefined;
  const structured = message.tool_calls?.length
    ? message.tool_calls.flatMap((call) => (call.function ? readStructured(tools, call.function, call.id) : []))
    : [message.function_call ?? []].flat().map((call) => readStructured(tools, call));
  if (structured.length > 0 && structured.every(({ name }) => isTool(name))) return structured;
  // The server garbles dotted names in `function_call`, but not in the text.
  const written = readCallText(message.content ?? "", resolveLimits(settings.limits), isTool);
  return written.length > 0 ? written.map((call) => nameArguments(tools, call)) : structured;
}

export function readReply(tools: AnyToolset, reply: GorillaReply, settings: CallSettings): ReadCall[] {
  if (typeof reply === "string") return readMessage(tools, { content: reply }, settings);
  if (typeof reply !== "object" || !reply)
    throw new TypeError("forGorilla().invoke takes a model's text, message or response.");
  if (!("choices" in reply)) return readMessage(tools, reply, settings);
  const [choice] = reply.choices;
  const truncated = choice?.finish_reason === null || isUnsafeEnding(choice?.finish_reason);
  return readMessage(tools, choice?.message ?? { content: choice?.text }, settings).map((call) => ({
    ...call,
    truncated,
  }));
}
