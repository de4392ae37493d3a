// How a call ended, in the form that an MCP client is sent.
import { sendToModel } from "../call/answer.js";
import { resolveLimits } from "../call/limits.js";
import { reportError } from "../call/report.js";
import type { CallIdentity, CallSettings, Send } from "../call/types.js";
import { issueText } from "../errors/messages.js";
import type { Json } from "../json/schema.js";
import { isRecord, type PlainObject } from "../json/values.js";
import { type Answer, isContent } from "../results/answer.js";
import { contentOf } from "../results/content.js";
import { isBranded } from "../results/image.js";
import { partsAnswer } from "../results/parts.js";
import { type Sender, toJson } from "../results/serialise.js";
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

/** Whether a value is the SDK's `inputRequired(…)`. */
const isQuestion = (value: unknown): value is object =>
  isBranded(value, "resultType") && (value as PlainObject).resultType === "input_required";

/** Reads the protocol's own result, which a handler that was written for an SDK returns. */
function readOwnResult(value: unknown, sender: Sender): McpAnswer | undefined {
  try {
    if (!isRecord(value) || !Object.keys(value).every((key) => RESULT_KEY.test(key))) return undefined;
    const { content, structuredContent, isError } = value;
    if (!Array.isArray(content) || !content.every(isRecord) || (content.length === 0 && !("isError" in value)))
      return undefined;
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

/** Where the types show the protocol's own result, it is a build error. This handles those that they do not show. */
export const sendToClient: Send<Promise<McpAnswer>> = async (outcome, core, call, settings) => {
  if (!outcome.ok || !core) return sendToModel(outcome, core, call, settings);
  const { value } = outcome;
  const sender = { core, call, settings };
  if (!core.toModel && !core.result?.resultTypes && !outputSchemaOf(core.tool)) {
    // Only a `fromSchema` handler may ask. What a compiled function gives as `unknown` may be anyone's data.
    if (!core.tool.returns && isQuestion(value)) return { failed: false, text: "", isJson: false, question: value };
    const own = readOwnResult(value, sender);
    if (own) return own;
  }
  const answer = await sendToModel(outcome, core, call, settings);
  if (answer.parts && !core.toModel && isContent(value))
    return { ...answer, structuredContent: value.structuredContent };
  // Under a type such as `Record<string, unknown>` it is data, but a failure must still not pass for a success.
  const mayHaveFailed = answer.isJson && answer.text.includes('"isError":true');
  const own = mayHaveFailed ? readOwnResult(JSON.parse(answer.text), sender) : undefined;
  return own?.failed ? own : answer;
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
