// How a call ended, in the form that an MCP client is sent.
import { sendToModel } from "../call/answer.js";
import { resolveLimits } from "../call/limits.js";
import { reportError } from "../call/report.js";
import type { CallIdentity, CallSettings, Send } from "../call/types.js";
import { issueText } from "../errors/messages.js";
import type { Json } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { type Answer, partsAnswer } from "../results/answer.js";
import { contentOf, isContent } from "../results/content.js";
import { isVoid, type Sender, toJson } from "../results/serialise.js";
import type { AnyTool } from "../tools/types.js";
import { findBreaches, fitsText, outputSchemaOf } from "./output-schema.js";
import type { McpResult } from "./types.js";

export interface McpAnswer extends Answer {
  /** The data that came beside `parts`. */
  structuredContent?: Json | undefined;
  /** The SDK's own `inputRequired(…)`, to be passed on. */
  question?: object;
}

/** The type of a value of which nothing is known. */
export const UNKNOWN = {};

const RESULT_KEY = /^(content|structuredContent|isError|_meta)$/;

/** Reads what a handler written for the SDK returns. Where the types show such a result, it is a build error instead. */
function readOwnResult(value: unknown, sender: Sender): McpAnswer | undefined {
  try {
    if (!isRecord(value)) return undefined;
    // Only a `fromSchema` handler may ask. What a compiled function gives as `unknown` may be anyone's data.
    const mayAsk = !sender.core.tool.returns;
    if (mayAsk && value.resultType === "input_required")
      return { failed: false, text: "", isJson: false, question: value };
    const { content, structuredContent, isError } = value;
    const isBlocks = Array.isArray(content) && content.every(isRecord) && (content.length > 0 || "isError" in value);
    if (!isBlocks || !Object.keys(value).every((key) => RESULT_KEY.test(key))) return undefined;
    return {
      ...partsAnswer(contentOf(content).parts, sender.settings),
      failed: isError === true,
      structuredContent: structuredContent === undefined ? undefined : toJson(structuredContent, UNKNOWN, sender),
    };
  } catch {
    // Its items are no content blocks, so it is ordinary data.
    return undefined;
  }
}

export const sendToClient: Send<Promise<McpAnswer>> = async (outcome, core, call, settings) => {
  const value = outcome.ok && core && !core.toModel ? outcome.value : undefined;
  const isUntyped = core && !isVoid(core.result) && !outputSchemaOf(core.tool) && !core.result?.resultTypes;
  const own = isUntyped && readOwnResult(value, { core, call, settings });
  if (own) return own;
  const answer = await sendToModel(outcome, core, call, settings);
  return isContent(value) && answer.parts ? { ...answer, structuredContent: value.structuredContent } : answer;
};

const MISFIT = "Its result does not fit its output schema:";
const TOO_LONG = "Its result is too long, so this is only the start:";

export function toResult(answer: McpAnswer, tool: AnyTool, call: CallIdentity, settings: CallSettings): McpResult {
  const { failed, text, isJson, isQuoted, parts: content = [{ type: "text", text }] } = answer;
  const isCutOff =
    answer.isCutOff ||
    (JSON.stringify(answer.structuredContent)?.length ?? 0) > resolveLimits(settings.limits).resultLength;
  const given = isCutOff ? undefined : answer.structuredContent;
  const outputSchema = outputSchemaOf(tool);
  if (failed || !outputSchema)
    return { content, ...(given !== undefined && { structuredContent: given }), ...(failed && { isError: true }) };

  // A result may lack fitting structured content only if it has `isError`.
  const unstructured = (reason: string): McpResult => ({
    content: [{ type: "text", text: `The tool ran to its end, so do not call it again. ${reason}` }, ...content],
    isError: true,
  });
  if (isCutOff && !fitsText(outputSchema)) return unstructured(TOO_LONG);
  const structuredContent = given ?? (isJson || (isQuoted && !isCutOff) ? JSON.parse(text) : text);
  const [breach] = findBreaches(outputSchema, structuredContent);
  if (!breach) return { content, structuredContent };
  const where = ["result", ...breach.path].join(".");
  reportError(new TypeError(`The return type is broken at ${where}: ${issueText(breach)}`), call, settings);
  return unstructured(MISFIT);
}
