export { type AnthropicMessage, type AnthropicReply, type AnthropicTool, forAnthropic } from "./anthropic.js";
export {
  type BedrockMessage,
  type BedrockOptions,
  type BedrockReply,
  type BedrockTool,
  forBedrock,
} from "./bedrock.js";
export { forGemini, type GeminiMessage, type GeminiReply, type GeminiTool } from "./gemini.js";
export type { Provider, ProviderOptions } from "./offer.js";
export { forOllama, type OllamaMessage, type OllamaReply } from "./ollama.js";
export { forOpenAI, type OpenAIMessage, type OpenAIReply, type OpenAITool } from "./openai.js";
export {
  forOpenAIResponses,
  type OpenAIResponsesMessage,
  type OpenAIResponsesReply,
  type OpenAIResponsesTool,
} from "./openai-responses.js";
