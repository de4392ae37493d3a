export { fromMcp, type McpClient } from "./from-mcp.js";
export { type McpOptions, type McpRegistration, registerMcp } from "./register.js";
export type { McpCall, McpRegistry } from "./types.js";
