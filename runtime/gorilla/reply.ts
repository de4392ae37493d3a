// Finds the calls in whatever a server gave: a whole response, one choice, a message or plain text.

import type { Call, CallSettings } from "../call/types.js";
import { isObject, isRecord, type PlainObject } from "../json/values.js";
import { isPlaceholder, isUnsafeEnding, type SentFunction, withoutRepeats } from "../providers/replies.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { nameArguments } from "./arguments.js";
import { unreadableCall } from "./grammar.js";
import { callsInText } from "./text.js";

type ToolCalls = readonly { id?: string | undefined; type?: string | undefined; function?: SentFunction }[];

/** The message in a reply from a Gorilla server. */
export interface GorillaMessage {
  role?: string | undefined;
  content?: string | null | undefined;
  /** The server gives `null` for a call that it could not parse. */
  function_call?: SentFunction | readonly (SentFunction | null)[] | null | undefined;
  tool_calls?: ToolCalls | null | undefined;
  /** As Mistral's SDK spells it. */
  toolCalls?: ToolCalls | null | undefined;
}

/** One of a response's choices. A response from Ollama has this shape too. */
interface ReplyChoice {
  message?: GorillaMessage;
  text?: string;
  finish_reason?: string | null;
  finishReason?: string | null;
  done?: boolean;
  done_reason?: string;
}

/** A reply from a Gorilla server. */
export interface GorillaResponse {
  choices: readonly ReplyChoice[];
}

/** A model's text, or the response, choice or message that holds it. */
export type GorillaReply = string | GorillaResponse | ReplyChoice | GorillaMessage;

function refuseShape(): never {
  throw new TypeError("forGorilla().invoke takes a model's text, or a chat completion, or its choice or message.");
}

/** Gorilla's server lists positional arguments under the key "None". */
function readStructured(tools: AnyToolset, call: SentFunction | null | undefined, id?: string): Call {
  if (typeof call?.name !== "string") return { name: "", id, refusal: unreadableCall() };
  const { name, arguments: args } = call;
  const { None: positional, ...keywords }: PlainObject = isObject(args) ? args : {};
  if (!Array.isArray(positional) || tools.get(name)?.schema.parameters.properties.None) {
    return { name, arguments: args, id };
  }
  return { ...nameArguments(tools, name, positional, keywords), id };
}

function readMessage(
  tools: AnyToolset,
  message: GorillaMessage | undefined,
  settings: CallSettings,
  isFinished?: boolean,
): Call[] {
  const has = (key: string): boolean => key in Object(message);
  if (!message || has("functionCall") || !["content", "function_call", "tool_calls", "toolCalls"].some(has))
    refuseShape();
  // Anyone may have written the text of a user's message or a tool's result.
  if (/^(user|tool|function|system|developer)$/.test(message.role ?? "")) refuseShape();
  const toolCalls = message.tool_calls ?? message.toolCalls ?? [];
  if (!Array.isArray(toolCalls) || toolCalls.some((call) => call && !call.function && call.type !== "custom")) {
    refuseShape();
  }
  const legacyCalls = [message.function_call ?? []].flat().filter((call) => !isPlaceholder(call));
  const structured = toolCalls.length
    ? toolCalls.flatMap((call) => (call?.type === "custom" ? [] : readStructured(tools, call?.function, call?.id)))
    : legacyCalls.map((call) => readStructured(tools, call));
  // Gorilla's server parses the text itself. It garbles dotted names, and turns a variable or a nested call into text.
  const isSecondHand = !toolCalls.length && legacyCalls.some((call) => isObject(call?.arguments));
  if (!isSecondHand && structured.length > 0 && structured.every(({ name }) => tools.get(name))) return structured;
  const text = message.content ?? "";
  if (typeof text !== "string") refuseShape();
  const written = callsInText(tools, text, settings, isFinished);
  return written.length > 0 && written.length >= structured.length ? written : structured;
}

function readChoice(tools: AnyToolset, choice: ReplyChoice, settings: CallSettings): Call[] {
  const message = choice.message ?? (choice.text === undefined ? undefined : { content: choice.text });
  // A null ending is a stream that has not ended yet.
  const endings = [choice.finish_reason, choice.finishReason, choice.done_reason];
  const truncated = choice.done === false || endings.some((ending) => ending === null || isUnsafeEnding(ending));
  const isFinished = !truncated && endings.some(Boolean);
  return readMessage(tools, message, settings, isFinished).map((call) => ({ ...call, truncated }));
}

function readCalls(tools: AnyToolset, reply: GorillaReply, settings: CallSettings): Call[] {
  if (typeof reply === "string") return callsInText(tools, reply, settings);
  if (!isRecord(reply as unknown)) refuseShape();
  if ("choices" in reply) {
    if (!Array.isArray(reply.choices)) refuseShape();
    return reply.choices.length > 0 ? readChoice(tools, reply.choices[0] ?? {}, settings) : [];
  }
  if ("message" in reply || "finish_reason" in reply) return readChoice(tools, reply, settings);
  return readMessage(tools, reply as GorillaMessage, settings);
}

export const readReply = (tools: AnyToolset, reply: GorillaReply, settings: CallSettings): Call[] =>
  withoutRepeats(readCalls(tools, reply, settings));
