import type { AnyTool } from "../call/any-tool.js";
import type { Caller } from "../call/caller.js";
import type { McpRequestOptions } from "../call/mcp-call.js";
import { ToolError } from "../errors/tool-error.js";
import { adoptRemote } from "../from-schema/adopt.js";
import { fromRemoteSchema, type WrittenSchema } from "../from-schema/index.js";
import type { Json, JsonObject, JsonSchema } from "../json/schema.js";
import { isObject, type PlainObject } from "../json/values.js";
import { freeName } from "../lowering/edits.js";
import { contentOf } from "../results/content.js";
import { partsText } from "../results/parts.js";
import { portableName } from "../tools/names.js";
import { toolset } from "../tools/toolset.js";
import type { Toolset } from "../tools/toolset-types.js";
import type { McpResult } from "./types.js";

/** A tool as a server lists it. */
interface ListedTool extends WrittenSchema {
  outputSchema?: PlainObject;
}

/** The part of a connected `Client`, from either SDK, that `fromMcp` uses. */
export interface McpClient {
  listTools(params?: { cursor?: string }): Promise<{ tools: object[]; nextCursor?: string | undefined }>;
  callTool(params: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
}

const INVALID_PARAMS = -32_602;

async function listAll(client: McpClient): Promise<ListedTool[]> {
  const pages: object[][] = [];
  const seen = new Set<string | undefined>();
  // The list ends with no cursor, which is also what it began with. Any other repeat would never end.
  for (let cursor: string | undefined; !seen.has(cursor); ) {
    seen.add(cursor);
    const { tools, nextCursor } = await client.listTools(cursor === undefined ? undefined : { cursor });
    pages.push(tools);
    cursor = nextCursor;
  }
  return pages.flat() as ListedTool[];
}

function adoptOutput(schema: PlainObject): JsonSchema {
  if (schema.type === "object") return adoptRemote(schema);
  // Only an object can be adopted, so any other is read as an object's property.
  const { $defs, definitions, $schema, ...result } = schema;
  const holder = adoptRemote({ type: "object", properties: { result }, $defs, definitions });
  return { ...holder.properties.result, ...(holder.$defs && { $defs: holder.$defs }) };
}

function valueIn({ content = [], structuredContent, isError }: McpResult, { outputSchema }: ListedTool): unknown {
  if (isError) throw new ToolError(partsText(content) || "The tool failed.");
  const data = structuredContent as Json | undefined;
  if (content.some(({ type }) => type !== "text")) return contentOf(content, data);
  return data !== undefined && (outputSchema || content.length === 0) ? data : partsText(content);
}

function importTool(client: McpClient, listed: ListedTool, name: string, { timeout }: McpRequestOptions): AnyTool {
  async function call(args: JsonObject, signal?: AbortSignal, caller?: Caller): Promise<unknown> {
    const onprogress = ({ progress, total, message }: { progress: number; total?: number; message?: string }): void =>
      caller?.progress(progress, total, message);
    const options = { signal, timeout, onprogress, resetTimeoutOnProgress: true };
    // SDK 1 takes a schema of the result before the options.
    const rest = "getNegotiatedProtocolVersion" in client ? [options] : [undefined, options];
    const calling = Reflect.apply(client.callTool, client, [{ name: listed.name, arguments: args }, ...rest]);
    const result = await (calling as Promise<McpResult>).catch((error: unknown) => {
      // Some servers refuse arguments with an error of the protocol, which the model needs to see.
      if (isObject(error) && error.code === INVALID_PARAMS) throw new ToolError(`${error.message}`, { cause: error });
      throw error;
    });
    return valueIn(result, listed);
  }
  // The server has already chosen what to send, so its schema describes the result, and nothing is cut from it.
  const returns = listed.outputSchema && adoptOutput(listed.outputSchema);
  const data = { args: ["*", "@signal?", "@caller"], returns, resultTypes: [{}] };
  return fromRemoteSchema({ ...listed, name }, call, {}, data);
}

/**
 * Gives another server's tools as a toolset. One that says it is destructive needs approval.
 * `timeout` is the SDK's: how many milliseconds a call may go without progress.
 * @example const github = (await fromMcp(client)).prefix("github_");
 */
export async function fromMcp(client: McpClient, options: Pick<McpRequestOptions, "timeout"> = {}): Promise<Toolset> {
  const taken = new Set<string>();
  const tools = (await listAll(client)).map((listed) => {
    // `a.b` and `a_b` are two names to a server, but one to most providers.
    const name = freeName(listed.name || "tool", (each) => taken.has(portableName(each)));
    taken.add(portableName(name));
    return importTool(client, listed, name, options);
  });
  return toolset(tools) as Toolset;
}
