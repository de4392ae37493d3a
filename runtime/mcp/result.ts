// How a call ended, in the form that an MCP client is sent.

import { sendToModel } from "../call/answer.js";
import type { AnyTool } from "../call/any-tool.js";
import type { Send } from "../call/core.js";
import { hasOnlyResultKeys, MAY_GIVE_MCP_RESULT, outcomeOf } from "../call/mcp-results.js";
import { senderOf } from "../call/report.js";
import type { CallIdentity, Outcome } from "../call/types.js";
import { resolveLimits } from "../errors/limits.js";
import { issueText } from "../errors/messages.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { allNodes } from "../json/schema-queries.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { type Answer, toAnswer, wholeOf } from "../results/answer.js";
import { contentOf } from "../results/content.js";
import { partsAnswer } from "../results/parts.js";
import { isVoid, reportTooLong, type Sender, type SentType, UNTYPED_RESULT } from "../results/serialise.js";
import { writeWithin } from "../results/shorten.js";
import { fitted } from "./loose-output.js";
import type { McpOptions } from "./options.js";
import { findBreaches, outputSchemaOf } from "./output-schema.js";
import type { McpResult } from "./types.js";
import { explainVisits } from "./url-required.js";

export interface McpAnswer extends Answer {
  /** The data that came beside `parts`. */
  structuredContent?: Json | undefined;
  _meta?: PlainObject | undefined;
  /** The SDK's own `inputRequired(…)`, to be passed on. */
  question?: object;
}

/** Whether a result says that it failed, even with broken blocks or more keys. A record that declares `isError` is only data. */
function isFailure(value: unknown, returns: JsonSchema = {}): value is PlainObject {
  if (!isRecord(value) || value.isError !== true || !(Array.isArray(value.content) || value.structuredContent))
    return false;
  return hasOnlyResultKeys(value) || !allNodes(returns).some(({ properties }) => properties?.isError);
}

/** A client gets all of a result of several parts, and chooses for itself what its model reads. */
function wholeAnswer(outcome: Outcome, type: SentType | undefined, sender: Sender): McpAnswer | undefined {
  const whole = wholeOf(outcome.ok ? outcome.value : outcome.error, type);
  if (!whole) return undefined;
  const { parts, structuredContent, _meta } = whole;
  const answer = { ...partsAnswer(parts, sender), failed: !outcome.ok, structuredContent, _meta };
  if (answer.isCutOff) reportTooLong(sender);
  return answer;
}

/** Passes on the protocol's own result, where no type says that it is one. Gives `undefined` for any other value. */
const passOn = (value: unknown, sender: Sender): McpAnswer | undefined =>
  wholeAnswer(outcomeOf(value, MAY_GIVE_MCP_RESULT, sender), undefined, sender);

/** The SDK's `inputRequired(…)`. A getter or a proxy may throw, and sending the value as data copes with that. */
function isQuestion(value: unknown): value is object {
  try {
    return isRecord(value) && value.resultType === "input_required";
  } catch {
    return false;
  }
}

const sendWhole: Send<Promise<McpAnswer>> = async (outcome, call, settings) => {
  const { core, tool } = call;
  const sender = senderOf(call, settings);
  if (!outcome.ok) {
    const error = explainVisits(outcome.error) ?? outcome.error;
    return wholeAnswer(outcome, core?.result, sender) ?? sendToModel({ ok: false, error }, call, settings);
  }
  if (!core || !tool) return sendToModel(outcome, call, settings);
  if (!core.toModel && !isVoid(core.result)) {
    const { value } = outcome;
    // Only a `fromSchema` handler may ask. What a compiled function gives as `unknown` may be anyone's data.
    if (core.result.mcpResult?.mayBeData && isQuestion(value))
      return { failed: false, text: "", isJson: false, question: value };
    const isUntyped = !core.result.resultTypes && !outputSchemaOf(tool, true);
    const own = wholeAnswer(outcome, core.result, sender) ?? (isUntyped && passOn(value, sender));
    if (own) return own;
  }
  const answer = await sendToModel(outcome, call, settings);
  // Under a type such as `Record<string, unknown>` it is data, but a failure must still not pass for a success.
  const sent: unknown = answer.isJson && answer.text.includes('"isError":true') && JSON.parse(answer.text);
  return isFailure(sent, tool.returns) ? { ...(passOn(sent, sender) ?? answer), failed: true } : answer;
};

/** A client may show its model the parts or the data. So a paged tool whose result is large sends what a model would get. */
export const sendToClient: typeof sendWhole = async (outcome, call, settings) => {
  const answer = await sendWhole(outcome, call, settings);
  const { text, parts, structuredContent, failed, _meta } = answer;
  const pager = call.core?.pager;
  if (!pager || !parts || [text, JSON.stringify(structuredContent ?? null)].every((each) => pager.fits(each, settings)))
    return answer;
  const forModel = toAnswer(contentOf(parts, structuredContent), UNTYPED_RESULT, senderOf(call, settings));
  return { ...forModel, failed, _meta };
};

/** The blocks of an answer, and the data that came beside them, within the limit on length. */
function contentOfAnswer(answer: McpAnswer, sender: Sender): Pick<McpResult, "content" | "structuredContent"> {
  const { text, isQuoted, isCutOff, parts, structuredContent } = answer;
  // Only providers refuse blank text.
  const content = parts ?? [{ type: "text", text: isQuoted && !isCutOff ? JSON.parse(text) : text }];
  if (structuredContent === undefined) return { content };
  const { shortened, note } = writeWithin({ sent: structuredContent }, resolveLimits(sender.limits).resultLength);
  if (!note) return { content, structuredContent };
  if (!isCutOff) reportTooLong(sender);
  return { content: [...content, { type: "text", text: note }], structuredContent: shortened };
}

export function toResult(answer: McpAnswer, tool: AnyTool, call: CallIdentity, options: McpOptions): McpResult {
  const { failed, text, isJson, isQuoted, isCutOff, shortened, _meta } = answer;
  const sender = senderOf(call, options);
  const result = { ...contentOfAnswer(answer, sender), ...(failed && { isError: true }), ...(_meta && { _meta }) };
  const outputSchema = outputSchemaOf(tool, options.returns);
  if (failed || !outputSchema) return result;

  const data = result.structuredContent ?? shortened ?? (isJson || (isQuoted && !isCutOff) ? JSON.parse(text) : text);
  const [breach] = findBreaches(outputSchema, data);
  if (!breach) return { ...result, structuredContent: data };
  sender.report(
    new TypeError(`The return type is broken at ${["result", ...breach.path].join(".")}: ${issueText(breach)}`),
  );
  if (!options.returns) return { ...result, structuredContent: fitted(data, outputSchema, text) };
  // A result may lack fitting structured content only if it has `isError`.
  const reason = "The tool ran to its end, so do not call it again. Its result does not fit its output schema:";
  return { content: [{ type: "text", text: reason }, ...result.content], isError: true };
}
