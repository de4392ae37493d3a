export { type AiSdkCall, type AiSdkTool, toAiSdk } from "./ai-sdk.js";
export type { FrameworkOptions } from "./bridge.js";
export { type McpCall, type McpRegistry, registerMcp } from "./mcp.js";
export { type OpenAIAgentsCall, type OpenAIAgentsTool, toOpenAIAgents } from "./openai-agents.js";
