export * from "./anthropic.js";
export * from "./bedrock.js";
export * from "./gemini.js";
export type { AdapterOptions, Provider, ProviderOptions } from "./offer.js";
export * from "./ollama.js";
export * from "./openai.js";
export * from "./openai-responses.js";
