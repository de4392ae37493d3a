// Each provider's response, made from calls. With no calls, the model says "Done."
export type Sent = [name: string, args: unknown];

let serial = 0;
const withIds = (calls: Sent[]) => calls.map(([name, args]) => ({ id: `call_${++serial}`, name, args }));
const asText = (args: unknown) => (typeof args === "string" ? args : JSON.stringify(args));

export function chatReply(calls: Sent[] = [], finish_reason: string | null = calls.length ? "tool_calls" : "stop") {
  const tool_calls = withIds(calls).map(({ id, name, args }) => ({
    id,
    type: "function",
    function: { name, arguments: asText(args) },
  }));
  const message = { role: "assistant", content: calls.length ? null : "Done.", ...(calls.length && { tool_calls }) };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const choices = [{ index: 0, finish_reason, message }];
  return { id: `chat_${++serial}`, object: "chat.completion", created: 1, model: "test", choices, usage };
}

export function responsesReply(calls: Sent[] = [], status = "completed") {
  const text = { type: "output_text", text: "Done.", annotations: [] };
  const output = calls.length
    ? withIds(calls).map(({ id, name, args }) => ({
        type: "function_call",
        id: `item_${id}`,
        call_id: id,
        name,
        arguments: asText(args),
        status: "completed",
      }))
    : [{ type: "message", id: "item_text", role: "assistant", status: "completed", content: [text] }];
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  return { id: `response_${++serial}`, object: "response", created_at: 1, model: "test", status, output, usage };
}

export function anthropicReply(calls: Sent[] = [], stop_reason = calls.length ? "tool_use" : "end_turn") {
  const content = calls.length
    ? withIds(calls).map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args }))
    : [{ type: "text", text: "Done." }];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return { id: "message_1", type: "message", role: "assistant", model: "test", content, stop_reason, usage };
}

export function geminiReply(calls: Sent[] = [], finishReason = "STOP") {
  const parts = calls.length
    ? withIds(calls).map((functionCall) => ({ functionCall, thoughtSignature: "c2lnbmVk" }))
    : [{ text: "Done." }];
  return { candidates: [{ finishReason, content: { role: "model", parts } }] };
}

export function bedrockReply(calls: Sent[] = [], stopReason = calls.length ? "tool_use" : "end_turn") {
  const content = calls.length
    ? withIds(calls).map(({ id, name, args }) => ({ toolUse: { toolUseId: id, name, input: args } }))
    : [{ text: "Done." }];
  return { stopReason, output: { message: { role: "assistant", content } } };
}

export function ollamaReply(calls: Sent[] = [], done_reason = "stop") {
  const tool_calls = calls.map(([name, args]) => ({ function: { name, arguments: args } }));
  const message = { role: "assistant", content: calls.length ? "" : "Done.", ...(calls.length && { tool_calls }) };
  return { model: "test", done: true, done_reason, message };
}
