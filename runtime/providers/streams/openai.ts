// OpenAI's SDK gathers a stream too, but of a field that other servers add, such as `reasoning_content`, it keeps only the
// last piece. It also throws where a server leaves out a call's `index` or the message's `role`.
import { getOwn, isRecord, type PlainObject, setOwn } from "../../json/values.js";
import { isUnsafeEnding } from "../replies.js";

/** The part of a chat completion chunk that is gathered. */
export interface OpenAIChunk {
  choices?: readonly { index?: number; delta?: object; finish_reason?: string | null }[];
}

type GatheredMessage = {
  role: "assistant";
  content: string | null;
  tool_calls?: { id: string; type: "function"; function: { name: string; arguments: string } }[];
};

/** What `gatherOpenAI` gives. Its ending is `null` if the stream broke off. */
export type GatheredOpenAIReply = { choices: [{ finish_reason: string | null; message: GatheredMessage }] };

/** The fields whose text comes in pieces. Any other, such as `id` or `role`, is whole, and may be repeated. */
const IN_PIECES = /^(content|refusal|reasoning(_content)?|arguments|input|text|summary|transcript)$/;

/** Whether a piece of a list goes on with an entry, as a call's next piece does. */
function continues(entry: unknown, piece: PlainObject): boolean {
  if (!isRecord(entry) || entry.index !== piece.index) return false;
  const agree = (first: unknown, second: unknown): boolean => !first || !second || first === second;
  const name = Object(piece.function).name;
  // With no index, a piece starts a new entry unless it is only some more of a call's arguments.
  const goesOn = piece.index !== undefined || (isRecord(piece.function) && !name);
  return (
    goesOn && agree(entry.id, piece.id) && agree(entry.type, piece.type) && agree(Object(entry.function).name, name)
  );
}

function merge(held: unknown, piece: unknown, key: string): unknown {
  if (Array.isArray(piece)) {
    const list = Array.isArray(held) ? held : [];
    for (const each of piece) {
      const entry = isRecord(each) ? list.findLast((earlier) => continues(earlier, each)) : undefined;
      if (entry) merge(entry, each, key);
      else list.push(structuredClone(each));
    }
    return list;
  }
  if (isRecord(piece)) {
    const object = isRecord(held) ? held : {};
    for (const [name, value] of Object.entries(piece)) setOwn(object, name, merge(getOwn(object, name), value, name));
    return object;
  }
  if (piece === null || piece === "") return held ?? piece;
  if (typeof piece !== "string" || !IN_PIECES.test(key)) return piece;
  // Mistral sends its thinking as a list of parts, and then its answer as text.
  return Array.isArray(held) ? merge(held, [{ type: "text", text: piece }], key) : (held ?? "") + piece;
}

/**
 * Joins the chunks of a Chat Completions stream into the response that `run` and `history` take, with all of its reasoning.
 * @example const reply = gatherOpenAI(await Array.fromAsync(await client.chat.completions.create({ …, stream: true })));
 */
export function gatherOpenAI(chunks: readonly OpenAIChunk[]): GatheredOpenAIReply {
  const choices = chunks.flatMap((chunk) => chunk.choices?.find(({ index }) => !index) ?? []);
  const joined: PlainObject = { content: null };
  for (const { delta = {} } of choices) merge(joined, delta, "");
  const { index: _index, tool_calls: calls, ...rest } = joined;
  const inOrder = ((calls ?? []) as PlainObject[]).sort((a, b) => Number(a.index) - Number(b.index) || 0);
  const toolCalls = inOrder.map(({ index: _place, ...call }) => ({
    ...call,
    type: call.type || "function",
  }));
  const message = {
    ...rest,
    role: "assistant",
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
  } as GatheredMessage;
  // A gateway may end every stream with a "stop" of its own, even after "length".
  const endings = choices.flatMap((choice) => choice.finish_reason || []);
  const ending = endings.find(isUnsafeEnding) ?? endings.at(-1) ?? null;
  return { choices: [{ finish_reason: ending, message }] };
}
