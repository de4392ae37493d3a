import type { Call, CallSettings } from "../call/types.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import type { Answer } from "../results/answer.js";
import { picturesApart, shownParts } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import type { AnyTool } from "../tools/types.js";
import { checkBudget } from "./budgets.js";
import { GEMINI } from "./dialects/gemini.js";
import { type GeminiReply, history, readCalls } from "./gemini-reply.js";
import { lowerResult } from "./lowering/result.js";
import { offer } from "./offer.js";
import type { AdapterOptions, Provider } from "./provider.js";
import { firstCopies } from "./repeats.js";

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

/** Characters of base64 in one picture, for the 7 MB that Vertex AI allows inline. */
const IMAGE_LIMIT = 9_333_333;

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
function toParts({ id, name }: Call, answer: Answer): [response: Part, ...pictures: Part[]] {
  const { text, pictures } = picturesApart(shownParts(answer, IMAGE_LIMIT), "See the picture below.");
  const response = answer.failed ? { error: text } : { output: outputOf({ ...answer, text }) };
  const inline = pictures.map(({ mediaType, data }) => ({ inlineData: { mimeType: mediaType, data } }));
  return [{ functionResponse: { ...(id && { id }), name, response } }, ...inline];
}

/**
 * Serves Gemini's `generateContent`. `run` answers the first candidate. The API has no `strict` for a tool.
 * @example
 * const gemini = forGemini(tools);
 * const reply = await ai.models.generateContent({ model, contents, config: { tools: gemini.tools } });
 * contents.push(...gemini.history(reply), ...(await gemini.run(reply)));
 */
export function forGemini<C>(toolset: Toolset<C>, options?: GeminiOptions): GeminiProvider<C> {
  const { tools, answer } = offer(toolset, GEMINI, undefined, options);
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
  return {
    tools: tools.length > 0 ? [{ functionDeclarations }] : [],
    history,
    async run(response: GeminiReply, settings?: CallSettings): Promise<GeminiMessage[]> {
      const calls = readCalls(response);
      const answers = new Map(await answer(calls, settings, (call, result) => [call, toParts(call, result)] as const));
      // The API wants as many responses as there were calls, so a repeated call gets its first copy's.
      const responses = firstCopies(calls).flatMap((call) => answers.get(call)?.[0] ?? []);
      const pictures = [...answers.values()].flatMap((parts) => parts.slice(1));
      return calls.length > 0 ? [{ role: "user", parts: [...responses, ...pictures] }] : [];
    },
  };
}
