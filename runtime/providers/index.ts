export { type AnthropicMessage, type AnthropicProvider, type AnthropicTool, forAnthropic } from "./anthropic.js";
export type { AnthropicReply } from "./anthropic-reply.js";
export {
  type BedrockMessage,
  type BedrockOptions,
  type BedrockProvider,
  type BedrockReply,
  type BedrockTool,
  forBedrock,
} from "./bedrock.js";
export { forGemini, type GeminiMessage, type GeminiOptions, type GeminiProvider, type GeminiTool } from "./gemini.js";
export type { GeminiReply } from "./gemini-reply.js";
export type { ProviderOptions } from "./offer.js";
export { forOllama, type OllamaMessage, type OllamaProvider, type OllamaReply } from "./ollama.js";
export { forOpenAI, type OpenAIMessage, type OpenAIProvider, type OpenAITool } from "./openai.js";
export type { OpenAIReply } from "./openai-reply.js";
export {
  forOpenAIResponses,
  type OpenAIResponsesMessage,
  type OpenAIResponsesOptions,
  type OpenAIResponsesProvider,
  type OpenAIResponsesTool,
} from "./openai-responses.js";
export type { OpenAIResponsesReply } from "./openai-responses-reply.js";
export type { AdapterOptions, Provider } from "./provider.js";
