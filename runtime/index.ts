export type { AnyTool, GorillaDefinition, OpenAIDefinition } from "./call/any-tool.js";
export type { Caller, CallerOptions } from "./call/caller.js";
export type { LogLevel } from "./call/mcp-call.js";
export type {
  CallIdentity,
  CallOptions,
  CallReport,
  Middleware,
  OptionsArgument,
  Outcome,
  PendingCall,
  RunningCall,
  ToolCall,
} from "./call/types.js";
export type { Codec } from "./compiled/codec.js";
export type { CompiledMethods, CompiledSchema, CompiledTool, ToolHints } from "./compiled/format.js";
export type { DecodeSettings } from "./decode/arguments.js";
export type { Repair } from "./decode/repair-kinds.js";
export type { Schema, Streamed } from "./decode/schema-type.js";
export type { StandardSchema } from "./decode/standard.js";
export type { Limits } from "./errors/limits.js";
export {
  type Path,
  ToolError,
  type ToolErrorCode,
  type ToolErrorOptions,
  type ToolIssue,
} from "./errors/tool-error.js";
export * from "./frameworks/index.js";
export { fromSchema, type WrittenSchema } from "./from-schema/index.js";
export { forGorilla, type GorillaTools } from "./gorilla/index.js";
export type { GorillaMessage, GorillaReply, GorillaResponse } from "./gorilla/reply.js";
export type { FunctionSchema, Json, JsonObject, JsonSchema, ParametersSchema } from "./json/schema.js";
export * from "./mcp/index.js";
export * from "./providers/index.js";
export type { ContentBlock, ToolContent } from "./results/blocks.js";
export { content } from "./results/content.js";
export { type ImageType, image, type ToolImage } from "./results/image.js";
export { type Supplied, withArguments } from "./supplied/with-arguments.js";
export { isTool, isToolset } from "./tools/brands.js";
export type { Context, Int, IntMark } from "./tools/markers.js";
export { schema } from "./tools/schema.js";
export type { Args, InputOf, OutputOf, ResultOf } from "./tools/signature-types.js";
export { tool } from "./tools/tool.js";
export { toolsOf } from "./tools/tools-of.js";
export { toolset } from "./tools/toolset.js";
export type { AnyToolset, ByName, ContextOf, Toolset, ToolsetMember, ToolsIn } from "./tools/toolset-types.js";
export type {
  ApprovalRule,
  CheckRule,
  CodecOptions,
  CodedTool,
  InputSchema,
  Named,
  NamedTool,
  ParameterOptions,
  Tool,
  ToolOptions,
  WithCodecs,
  WithInput,
} from "./tools/types.js";
