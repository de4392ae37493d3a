import type { Call } from "../call/types.js";
import { isRecord } from "../json/values.js";
import { refuseReply } from "./provider.js";

type FunctionCall = { id?: string; name?: string; args?: unknown; willContinue?: boolean; partialArgs?: unknown };
type Content = { parts?: readonly { text?: string; functionCall?: FunctionCall }[] };

/** The part of a response that `run` reads. */
export interface GeminiReply {
  candidates?: readonly { finishReason?: string; content?: Content }[];
}

/** A blocked prompt has no candidates, nor need the last chunk of a stream. */
function isResponse(response: unknown): boolean {
  if (!isRecord(response) || "then" in response) return false;
  if (response.candidates) return Array.isArray(response.candidates);
  const isMetadata = (key: string): boolean => /^(usageMetadata|sdkHttpResponse|candidates)$/.test(key);
  return (
    !!(response.promptFeedback ?? response.modelVersion ?? response.responseId) ||
    Object.keys(response).every(isMetadata)
  );
}

export function readCalls(response: GeminiReply): Call[] {
  if (!isResponse(response)) refuseReply('"candidates". It reads generateContent, not Interactions or Live');
  // A chunk of a stream holds whole calls and has no reason yet.
  const { finishReason = "STOP", content } = response.candidates?.[0] ?? {};
  return (content?.parts ?? []).flatMap((part) => {
    const call = part.functionCall;
    if (!call) return "function_call" in part ? refuseReply('"functionCall", not "function_call"') : [];
    const truncated = finishReason !== "STOP" || !!(call.willContinue || call.partialArgs);
    return { id: call.id, name: call.name ?? "", arguments: call.args, truncated };
  });
}

/** The content goes back untouched, since it carries thought signatures. The API refuses one with no parts. */
export function history(response: GeminiReply): Content[] {
  readCalls(response);
  const content = response.candidates?.[0]?.content;
  return content?.parts?.length ? [content] : [];
}
