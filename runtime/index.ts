export { isTool, isToolset } from "./brands.js";
export type { CompiledSchema, CompiledTool, ToolHints } from "./compiled.js";
export * from "./frameworks/index.js";
export { fromSchema, type WrittenSchema } from "./from-schema/index.js";
export { forGorilla, type GorillaTools } from "./gorilla/index.js";
export type { GorillaMessage, GorillaReply, GorillaResponse } from "./gorilla/reply.js";
export type { FunctionSchema, Json, JsonObject, JsonSchema, ParametersSchema } from "./json-schema.js";
export type { Context, Int, IntMark } from "./markers.js";
export * from "./providers/index.js";
export { type Schema, schema } from "./schema.js";
export type { StandardSchema } from "./standard.js";
export { tool } from "./tool.js";
export { type Path, ToolError, type ToolErrorCode, type ToolErrorOptions, type ToolIssue } from "./tool-error.js";
export { toolset } from "./toolset.js";
export type {
  AnyTool,
  AnyToolset,
  ApprovalRule,
  CallIdentity,
  CallOptions,
  CallReport,
  ContextOf,
  GorillaDefinition,
  Limits,
  OpenAIDefinition,
  OptionsArgument,
  Outcome,
  ParameterOptions,
  PendingCall,
  Repair,
  Tool,
  ToolCall,
  ToolOptions,
  Toolset,
  ToolsetMember,
} from "./types.js";
