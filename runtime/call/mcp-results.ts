// A function that was written for an MCP SDK returns the protocol's own result. Before that is sent anywhere, it becomes
// a result of several parts, or a `ToolError` that stands for one.
import type { Json } from "../json/schema.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { WHOLE } from "../results/answer.js";
import { RESULT_KEY } from "../results/blocks.js";
import { contentOf, errorOf } from "../results/content.js";
import { type Sender, type SentType, toJson } from "../results/serialise.js";
import type { CheckedCall } from "./core.js";
import { senderOf } from "./report.js";
import type { CallSettings, Outcome } from "./types.js";

/** For a function of whose result no type is known, and which may give such a result or any other data. */
export const MAY_GIVE_MCP_RESULT: SentType = { mcpResult: { hasData: true, meta: {}, mayBeData: true } };

export const hasOnlyResultKeys = (value: PlainObject): boolean =>
  Object.keys(value).every((key) => RESULT_KEY.test(key));

function isMcpResult(value: PlainObject, { mcpResult, returns }: SentType): boolean {
  const { content } = value;
  if (!mcpResult || !Array.isArray(content)) return false;
  if (!mcpResult.mayBeData) return true;
  // `{ content: [] }` may well be data, and so may `content` alone where the result has a schema.
  const saysMore = Object.keys(value).length > 1 || (content.length > 0 && !returns?.properties?.content);
  return saysMore && content.every(isRecord) && hasOnlyResultKeys(value);
}

/** How a call ended, given its function's value. Any value but an MCP result stays as it is. */
export function outcomeOf(value: unknown, type: SentType, sender: Sender): Outcome {
  const { hasData, meta, mayBeData } = type.mcpResult ?? {};
  const cut = (part: unknown, partType: SentType | undefined): Json | undefined =>
    part === undefined || !partType ? undefined : toJson(part, partType, sender);
  try {
    if (!isRecord(value) || !isMcpResult(value, type)) return { ok: true, value };
    const _meta = cut(value._meta, meta);
    const data = cut(value.structuredContent, hasData && type);
    const whole = contentOf(value.content as unknown[], data, isRecord(_meta) ? _meta : undefined);
    if (value.isError !== true) return { ok: true, value: whole };
    return { ok: false, error: Object.defineProperty(errorOf(whole), WHOLE, { value: () => whole }) };
  } catch (error) {
    // A block is broken, or a getter or a proxy threw. Sending the value as data copes with that.
    if (mayBeData) return { ok: true, value };
    if (Object(value).isError === true) return { ok: false, error };
    sender.report(error);
    return { ok: true, value: contentOf(["The tool ran to its end, but its result cannot be shown."]) };
  }
}

/** The same for a call. The `toModel` option is given the function's own value. */
export function withMcpResultRead(outcome: Outcome, call: CheckedCall, settings: CallSettings): Outcome {
  const { result, toModel } = call.core ?? {};
  return outcome.ok && result?.mcpResult && !toModel
    ? outcomeOf(outcome.value, result, senderOf(call, settings))
    : outcome;
}
