import type { ParametersSchema } from "../json/schema.js";
import type { Answer } from "../results/answer.js";
import type { Call, CallSettings, Toolset } from "../tools/types.js";
import { checkBudget } from "./budgets.js";
import type { SchemaDialect } from "./lowering/types.js";
import { offer, type Provider, type ProviderOptions, whole } from "./offer.js";

/** The one entry of `tools` in a request, which holds every declaration. */
export type GeminiTool = {
  functionDeclarations: { name: string; description?: string; parametersJsonSchema: ParametersSchema }[];
};

/** The part of a response that `run` reads. */
export interface GeminiReply {
  candidates?: readonly {
    finishReason?: string;
    content?: {
      parts?: readonly {
        text?: string;
        functionCall?: { id?: string; name?: string; args?: unknown; willContinue?: boolean; partialArgs?: unknown };
      }[];
    };
  }[];
}

type FunctionResponse = {
  id?: string;
  name: string;
  response: { output: unknown } | { error: string };
  parts?: { inlineData: { mimeType: string; data: string } }[];
};

/** The one message that answers all the calls of a turn. */
export type GeminiMessage = { role: "user"; parts: { functionResponse: FunctionResponse }[] };

const GEMINI: SchemaDialect = {
  recursion: "optional",
  refs: "bare",
  propertyName: (name) => name.replace(/\W|^(?=\d|$)/g, "_").slice(0, 64),
  keeps: (keyword) => /^(\$ref|additionalProperties|prefixItems|format|(min|max)(imum|Items))$/.test(keyword),
};

function readCalls(response: GeminiReply): Call[] {
  // A blocked prompt has no candidates, so a part of a response is known by its own members.
  const isPart = ["content", "parts", "functionCall", "length", "then"].some((key) => key in Object(response));
  const { candidates } = isPart ? whole(response, "candidates") : response;
  // A chunk of a stream holds whole calls and has no reason yet.
  const { finishReason = "STOP", content } = candidates?.[0] ?? {};
  return (content?.parts ?? []).flatMap(({ functionCall: call }) => {
    if (!call) return [];
    const truncated = finishReason !== "STOP" || !!(call.willContinue || call.partialArgs);
    return { id: call.id, name: call.name ?? "", arguments: call.args, truncated };
  });
}

/** A result stays text if it was cut, or holds a `$ref` key, which Gemini takes for a reference to media. */
const outputOf = ({ isJson, text }: Answer): unknown => (isJson && !text.includes('"$ref":') ? JSON.parse(text) : text);

function toResponse({ id, name }: Call, result: Answer): FunctionResponse {
  const { failed, text, image } = result;
  const heading = { ...(id && { id }), name };
  if (!image) return { ...heading, response: failed ? { error: text } : { output: outputOf(result) } };
  const inlineData = { mimeType: image.mediaType, data: image.data };
  return { ...heading, response: { output: "See the picture." }, parts: [{ inlineData }] };
}

/**
 * Serves Gemini's `generateContent`. `run` answers the first candidate. The API has no `strict` for a tool.
 * @example
 * const gemini = forGemini(tools);
 * const reply = await ai.models.generateContent({ model, contents, config: { tools: gemini.tools } });
 * contents.push(reply.candidates[0].content, ...(await gemini.run(reply)));
 */
export function forGemini<C>(
  toolset: Toolset<C>,
  _options?: ProviderOptions,
): Provider<GeminiTool, GeminiReply, GeminiMessage, C> {
  const { tools, answer } = offer(toolset, GEMINI);
  checkBudget("Gemini", tools, 512, "tools");
  const functionDeclarations = tools.map(({ definition: { parameters, ...heading } }) => ({
    ...heading,
    parametersJsonSchema: parameters,
  }));
  return {
    tools: tools.length > 0 ? [{ functionDeclarations }] : [],
    async run(response: GeminiReply, settings?: CallSettings): Promise<GeminiMessage[]> {
      const responses = await answer(readCalls(response), settings, toResponse);
      const parts = responses.map((functionResponse) => ({ functionResponse }));
      return parts.length > 0 ? [{ role: "user", parts }] : [];
    },
  };
}
