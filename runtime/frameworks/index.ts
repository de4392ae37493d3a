export { type AdaptedCall, type AdaptedResult, type AdaptedTool, type AdaptOptions, adapt } from "./adapt.js";
export { withStaleCalls } from "./ai-sdk/stored.js";
export type { AiSdkCall, AiSdkTool, AiSdkTools } from "./ai-sdk/types.js";
export { toAiSdk } from "./ai-sdk.js";
export type { FrameworkOptions } from "./bridge.js";
export type { OpenAIAgentsCall, OpenAIAgentsTool } from "./openai-agents/types.js";
export { toOpenAIAgents } from "./openai-agents.js";
