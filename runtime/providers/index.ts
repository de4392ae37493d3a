export * from "./anthropic.js";
export * from "./bedrock.js";
export * from "./gemini.js";
export type { ProviderOptions } from "./offer.js";
export * from "./ollama.js";
export * from "./openai.js";
export * from "./openai-responses.js";
export type { AdapterOptions, Provider } from "./provider.js";
