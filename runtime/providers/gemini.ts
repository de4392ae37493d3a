import type { AnyTool } from "../call/any-tool.js";
import type { Call } from "../call/types.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { checkBudget } from "../lowering/dialects/budgets.js";
import { GEMINI } from "../lowering/dialects/gemini.js";
import { lowerResult } from "../lowering/lower.js";
import type { Answer } from "../results/answer.js";
import { picturesApart, shownParts } from "../results/parts.js";
import type { AnyToolset, Toolset } from "../tools/toolset-types.js";
import { type AdapterOptions, offer, type Provider } from "./offer.js";
import { geminiPictures } from "./pictures.js";
import { firstCopies, refuseReply } from "./replies.js";

/** The second argument of `forGemini`. */
export interface GeminiOptions extends AdapterOptions {
  /** Whether `.returns` goes in `responseJsonSchema`. Default: only for an object or a list with a short schema. */
  returns?: boolean | undefined;
}

type Declaration = {
  name: string;
  description?: string;
  parametersJsonSchema: ParametersSchema;
  responseJsonSchema?: JsonSchema;
};

/** The one entry of `tools` in a request, which holds every declaration. */
export type GeminiTool = { functionDeclarations: Declaration[] };

type FunctionResponse = { id?: string; name: string; response: { output: unknown } | { error: string } };
type Part = { functionResponse?: FunctionResponse; inlineData?: { mimeType: string; data: string } };

/** The one message that answers all the calls of a turn. */
export type GeminiMessage = { role: "user"; parts: Part[] };

/** What `forGemini` gives. */
export interface GeminiProvider<C = unknown> extends Provider<GeminiTool, GeminiReply, GeminiMessage, C> {
  /** The model's own turn, to append before the results. */
  history<Reply extends GeminiReply>(
    response: Reply,
  ): NonNullable<NonNullable<Reply["candidates"]>[number]["content"]>[];
}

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

function readCalls(response: GeminiReply, toolset?: AnyToolset): Call[] {
  if (!isResponse(response)) refuseReply('"candidates". It reads generateContent, not Interactions or Live');
  // A chunk of a stream holds whole calls and has no reason yet.
  const { finishReason = "STOP", content } = response.candidates?.[0] ?? {};
  return (content?.parts ?? []).flatMap((part) => {
    const call = part.functionCall;
    if (!call) return "function_call" in part ? refuseReply('"functionCall", not "function_call"') : [];
    const { id, name = "", args } = call;
    // Told that such a call was cut off, the model would send it again.
    const isUndeclared = finishReason === "UNEXPECTED_TOOL_CALL" && !toolset?.get(name);
    const truncated = !isUndeclared && (finishReason !== "STOP" || !!(call.willContinue || call.partialArgs));
    return { id, name, arguments: args, truncated };
  });
}

/** The content goes back untouched, since it carries thought signatures. The API refuses one with no parts. */
function history(response: GeminiReply): Content[] {
  readCalls(response);
  const content = response.candidates?.[0]?.content;
  return content?.parts?.length ? [content] : [];
}

/** Characters of JSON, about 100 tokens. Every request pays for the schema, even if the tool is never called. */
const SHORT_SCHEMA = 400;

function responseSchemaOf({ returns }: AnyTool, options: GeminiOptions = {}): JsonSchema | undefined {
  if (!returns) return undefined;
  const isWorthwhile = !!(returns.properties ?? returns.items) && JSON.stringify(returns).length <= SHORT_SCHEMA;
  const result = (options.returns ?? (isWorthwhile && !options.portable)) && lowerResult(returns, GEMINI);
  if (!result) return undefined;
  const { $defs, ...output } = result;
  return { type: "object", properties: { output }, ...($defs && { $defs }) };
}

/** A result stays text if it was cut, or holds a `$ref` key, which Gemini takes for a reference to media. */
const outputOf = ({ isJson, text }: Answer): unknown => (isJson && !text.includes('"$ref":') ? JSON.parse(text) : text);

/** Only Gemini 3 and later take a picture within a function's response, but all take one as a part of its own. */
function toParts(call: Call, answer: Answer): [Call, Part[]] {
  const { id, name } = call;
  const { text, pictures } = picturesApart(shownParts(answer, geminiPictures), "See the picture below.");
  const response = answer.failed ? { error: text } : { output: outputOf({ ...answer, text }) };
  const inline = pictures.map(({ mediaType, data }) => ({ inlineData: { mimeType: mediaType, data } }));
  return [call, [{ functionResponse: { ...(id && { id }), name, response } }, ...inline]];
}

/** The API wants as many responses as there were calls, so a repeated call gets its first copy's. */
function toMessage(answered: [Call, Part[]][], sent: Call[]): GeminiMessage {
  const partsByCall = new Map(answered);
  const responses = firstCopies(sent).flatMap((call) => partsByCall.get(call)?.[0] ?? []);
  return { role: "user", parts: [...responses, ...answered.flatMap(([, parts]) => parts.slice(1))] };
}

/**
 * Serves Gemini's `generateContent`. `run` answers the first candidate. The API has no `strict` for a tool.
 * @example
 * const gemini = forGemini(tools);
 * const reply = await ai.models.generateContent({ model, contents, config: { tools: gemini.tools } });
 * contents.push(...gemini.history(reply), ...(await gemini.run(reply)));
 */
export function forGemini<C>(toolset: Toolset<C>, options?: GeminiOptions): GeminiProvider<C> {
  const { tools, runner } = offer(toolset, GEMINI, undefined, options);
  checkBudget("Gemini", tools, 512, "tools");
  const functionDeclarations = tools.map(({ tool, definition: { parameters, ...heading } }): Declaration => {
    const responseJsonSchema = responseSchemaOf(tool, options);
    return {
      ...heading,
      parametersJsonSchema: parameters,
      ...(responseJsonSchema && { responseJsonSchema }),
      ...options?.fields?.(tool),
    };
  });
  const run = runner((response: GeminiReply) => readCalls(response, toolset), toParts, toMessage);
  return { tools: tools.length > 0 ? [{ functionDeclarations }] : [], history, run };
}
