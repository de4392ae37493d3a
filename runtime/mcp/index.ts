export type { McpCall } from "../call/mcp-call.js";
export { fromMcp, type McpClient } from "./from-mcp.js";
export type { McpOptions } from "./options.js";
export { type McpRegistration, registerMcp } from "./register.js";
export type { McpRegistry } from "./types.js";
