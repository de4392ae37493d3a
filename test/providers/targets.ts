// Every provider behind one interface, so that a behaviour is tested once for all of them.
import {
  type CallOptions,
  forAnthropic,
  forBedrock,
  forGemini,
  forOllama,
  forOpenAI,
  forOpenAIResponses,
  type ParametersSchema,
  type Provider,
  type ProviderOptions,
  type Toolset,
} from "toolsig";
import * as replies from "./replies.js";

export interface Answered {
  failed: boolean;
  text: string;
}

function target<Definition, Reply, Message>(
  adapt: (tools: Toolset, options?: ProviderOptions) => Provider<Definition, Reply, Message>,
  reply: (calls: replies.Sent[], ending?: string) => NoInfer<Reply>,
  shown: (definition: Definition) => { name: string; parameters: ParametersSchema }[],
  answers: (message: Message) => Answered[],
  badEndings: string[],
) {
  function open(tools: Toolset, options?: ProviderOptions) {
    const provider = adapt(tools, options);
    return {
      shown: provider.tools.flatMap(shown),
      async call(calls: replies.Sent[], settings?: CallOptions, ending?: string) {
        const response = reply(calls, ending);
        const before = JSON.stringify(response);
        const messages = await provider.run(response, settings);
        if (JSON.stringify(response) !== before) throw new Error("The response was changed.");
        return messages.flatMap(answers);
      },
    };
  }
  return { open, badEndings };
}

const flagged = (text: string) => [{ failed: text.startsWith("Error: "), text: text.replace(/^Error: /, "") }];
const textOf = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

export const targets = {
  chat: target(
    forOpenAI,
    replies.chatReply,
    (definition) => [definition.function],
    ({ content }) => flagged(content),
    ["length", "content_filter"],
  ),
  responses: target(
    forOpenAIResponses,
    replies.responsesReply,
    (definition) => [definition],
    ({ output }) => flagged(textOf(output)),
    ["incomplete", "failed", "cancelled", "in_progress"],
  ),
  anthropic: target(
    forAnthropic,
    replies.anthropicReply,
    ({ name, input_schema }) => [{ name, parameters: input_schema }],
    ({ content }) => content.map((block) => ({ failed: !!block.is_error, text: textOf(block.content) })),
    ["max_tokens", "refusal", "model_context_window_exceeded"],
  ),
  gemini: target(
    forGemini,
    replies.geminiReply,
    (tool) =>
      tool.functionDeclarations.map(({ name, parametersJsonSchema }) => ({ name, parameters: parametersJsonSchema })),
    ({ parts }) =>
      parts
        .flatMap((part) => part.functionResponse?.response ?? [])
        .map((response) =>
          "error" in response
            ? { failed: true, text: response.error }
            : { failed: false, text: textOf(response.output) },
        ),
    ["MAX_TOKENS", "SAFETY", "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"],
  ),
  bedrock: target(
    forBedrock,
    replies.bedrockReply,
    ({ toolSpec }) => [{ name: toolSpec.name, parameters: toolSpec.inputSchema.json }],
    ({ content }) =>
      content.map(
        ({
          toolResult: {
            status,
            content: [block],
          },
        }) => ({
          failed: status === "error",
          text: block && "text" in block ? block.text : "a picture",
        }),
      ),
    ["max_tokens", "malformed_tool_use", "guardrail_intervened", "content_filtered"],
  ),
  ollama: target(
    forOllama,
    replies.ollamaReply,
    (definition) => [definition.function],
    ({ content }) => flagged(content),
    ["length"],
  ),
};
