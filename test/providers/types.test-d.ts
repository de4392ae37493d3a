// Compiled by types.test.ts, and never run. Nothing here has a cast.
import type Anthropic from "@anthropic-ai/sdk";
import type * as Bedrock from "@aws-sdk/client-bedrock-runtime";
import type * as Gemini from "@google/genai";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import { Agent } from "@openai/agents";
import type { ToolSet } from "ai";
import type * as Ollama from "ollama";
import type OpenAI from "openai";
import type { ParsedResponse } from "openai/resources/responses/responses";
import {
  type Context,
  forAnthropic,
  forBedrock,
  forGemini,
  forOllama,
  forOpenAI,
  forOpenAIResponses,
  type McpCall,
  registerMcp,
  toAiSdk,
  toOpenAIAgents,
  tool,
  toolset,
  withoutStaleReferences,
} from "toolsig";
import { toLangChain } from "toolsig/langchain";
import { paged } from "toolsig/paged";

declare function given<T>(): T;
declare function accepts<T>(value: T): void;
declare function fits<Definition, Reply, Message>(provider: {
  tools: Definition[];
  run: (response: Reply) => Promise<Message[]>;
}): void;

const free = toolset(tool((city: string) => city));

fits<OpenAI.ChatCompletionFunctionTool, OpenAI.ChatCompletion, OpenAI.ChatCompletionMessageParam>(forOpenAI(free));
accepts<OpenAI.ChatCompletionCreateParams.Function[]>(forOpenAI(free).tools.map((each) => each.function));
fits<OpenAI.Responses.Tool, OpenAI.Responses.Response, OpenAI.Responses.ResponseInputItem>(forOpenAIResponses(free));
fits<Anthropic.Tool, Anthropic.Message, Anthropic.MessageParam>(forAnthropic(free));
fits<Anthropic.Beta.BetaTool, Anthropic.Beta.BetaMessage, Anthropic.Beta.BetaMessageParam>(forAnthropic(free));
fits<Gemini.Tool, Gemini.GenerateContentResponse, Gemini.Content>(forGemini(free));
fits<Bedrock.Tool, Bedrock.ConverseCommandOutput, Bedrock.Message>(forBedrock(free));
fits<Ollama.Tool, Ollama.ChatResponse, Ollama.Message>(forOllama(free));
accepts<OpenAI.ChatCompletionMessageParam[]>(forOpenAI(free).history(given<OpenAI.ChatCompletion>()));
accepts<OpenAI.Responses.ResponseOutputItem[]>(forOpenAIResponses(free).history(given<OpenAI.Responses.Response>()));
accepts<OpenAI.Responses.ResponseInput>(forOpenAIResponses(free).history(given<OpenAI.Responses.Response>()));
accepts<OpenAI.Responses.ResponseInput>(forOpenAIResponses(free).history(given<ParsedResponse<null>>()));
accepts<Anthropic.MessageParam[]>(withoutStaleReferences(given<Anthropic.MessageParam[]>(), forAnthropic(free).tools));
accepts<Anthropic.MessageParam[]>(forAnthropic(free).history(given<Anthropic.Message>()));
accepts<Anthropic.Beta.BetaMessageParam[]>(forAnthropic(free).history(given<Anthropic.Beta.BetaMessage>()));
accepts<Gemini.Content[]>(forGemini(free).history(given<Gemini.GenerateContentResponse>()));
accepts<Bedrock.Message[]>(forBedrock(free).history(given<Bedrock.ConverseCommandOutput>()));
accepts<Ollama.Message[]>(forOllama(free).history(given<Ollama.ChatResponse>()));

accepts<Anthropic.Tool[]>(
  forAnthropic(free, { fields: () => ({ cache_control: { type: "ephemeral" }, new: 1 }) }).tools,
);
forOpenAIResponses(free, {
  fields: (each) => (each.hints.readOnly ? { allowed_callers: ["programmatic"] } : undefined),
});
forGemini(free, { fields: () => ({ behavior: given<Gemini.Behavior>() }) });
for (const each of forAnthropic(free).tools) each.cache_control = { type: "ephemeral", ttl: "1h" };
// @ts-expect-error: a known field has its type
forAnthropic(free, { fields: () => ({ defer_loading: "yes" }) });

// @ts-expect-error: one provider's response is not another's
forOpenAI(free).run(given<Anthropic.Message>());
// @ts-expect-error: a chunk is not a whole response
forOpenAI(free).run(given<OpenAI.ChatCompletionChunk>());

accepts<ToolSet>(toAiSdk(free));
accepts<StructuredToolInterface[]>(toLangChain(free));
accepts<McpCall>(given<ServerContext>());
registerMcp(given<McpServer>(), free);
new Agent({ name: "free", tools: toOpenAIAgents(free) });

type User = { userId: string };
const personal = toolset(tool((user: Context<User>) => user.userId));
const reply = given<OpenAI.ChatCompletion>();

forOpenAI(personal).run(reply, { context: { userId: "1" } });
// @ts-expect-error: the context is missing
forOpenAI(personal).run(reply);
// @ts-expect-error: the context is wrong
forOpenAI(personal).run(reply, { context: { userId: 1 } });

toAiSdk(personal, { context: { userId: "1" } });
toAiSdk(personal, { context: async ({ toolCallId }) => ({ userId: toolCallId }) });
accepts<ToolSet>(toAiSdk(personal));
// @ts-expect-error: the context is wrong
toAiSdk(personal, { context: () => ({ userId: 1 }) });

registerMcp(given<McpServer>(), personal, { context: ({ http }) => ({ userId: http?.authInfo?.clientId ?? "" }) });
// @ts-expect-error: the context is missing
registerMcp(given<McpServer>(), personal);
toLangChain(personal);
// @ts-expect-error: the context is wrong
toLangChain(personal, { context: { userId: 1 } });

new Agent<User>({ name: "own", tools: toOpenAIAgents(personal) });
new Agent({ name: "given", tools: toOpenAIAgents(personal, { context: { userId: "1" } }) });
new Agent<{ login: string }>({
  name: "derived",
  tools: toOpenAIAgents(personal, {
    context: (call: { context: { login: string } }) => ({ userId: call.context.login }),
  }),
});
// @ts-expect-error: the run's context is not the tools'
new Agent<{ login: string }>({ name: "wrong", tools: toOpenAIAgents(personal) });
// @ts-expect-error: the context is wrong
toOpenAIAgents(personal, { context: { userId: 1 } });

const owned = paged(personal, { store: new Map<string, string>(), owner: ({ userId }) => userId });
owned.invoke("read_result", {}, { context: { userId: "1" } }) satisfies Promise<string>;
const counted = toolset({ count: tool(() => 1) });
toAiSdk(paged(counted)).read_result satisfies ToolSet[string];
paged(counted).invoke("count", {}) satisfies Promise<number>;
// @ts-expect-error: `owner` needs a context, though no tool does
paged(counted, { owner: ({ userId }: User) => userId }).invoke("count", {});
