// Makes a toolset of another server's tools.
import type { AnyTool } from "../call/any-tool.js";
import type { Caller } from "../call/caller.js";
import type { McpRequestOptions } from "../call/mcp-call.js";
import { ToolError } from "../errors/tool-error.js";
import { adoptResult } from "../from-schema/adopt.js";
import { hintsIn } from "../from-schema/hints.js";
import { fromRemoteSchema, type WrittenSchema } from "../from-schema/index.js";
import type { JsonObject } from "../json/schema.js";
import type { PlainObject } from "../json/values.js";
import { freeName } from "../lowering/edits.js";
import { portableName } from "../tools/names.js";
import { toolset } from "../tools/toolset.js";
import type { Toolset } from "../tools/toolset-types.js";
import { keepListing, withClientsView } from "./imported.js";
import { explained, REMOTE_TYPES, valueIn } from "./remote-result.js";
import { ANY_ZOD } from "./sdk-1.js";
import type { McpResult } from "./types.js";

/** A tool as a server lists it. */
interface ListedTool extends WrittenSchema {
  outputSchema?: PlainObject;
  execution?: { taskSupport?: string };
}

/** The part of a connected `Client`, from either SDK, that `fromMcp` uses. */
export interface McpClient {
  listTools(params?: { cursor?: string }): Promise<{ tools: object[]; nextCursor?: string | undefined }>;
  callTool(params: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
}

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

/** Each SDK would throw a result away if it broke the tool's output schema, though the tool has acted. So neither gets to check. */
function send(client: McpClient, listed: ListedTool, args: JsonObject, options: object): Promise<McpResult> {
  const params = { name: listed.name, arguments: args };
  const sdk = Object(client);
  if ("getNegotiatedProtocolVersion" in sdk)
    return sdk.callTool(params, { ...options, toolDefinition: { ...listed, outputSchema: undefined } });
  // SDK 1 takes a schema of the result before the options.
  return sdk.request
    ? sdk.request({ method: "tools/call", params }, ANY_ZOD, options)
    : sdk.callTool(params, undefined, options);
}

/** By the protocol, a tool that is not read-only is destructive unless it says otherwise. Most servers give no hints at all. */
function isDestructive(listed: ListedTool): boolean | undefined {
  const { readOnly, destructive, idempotent, openWorld } = hintsIn(listed);
  if (readOnly) return destructive && false;
  return destructive ?? ((readOnly ?? idempotent ?? openWorld) === undefined ? undefined : true);
}

function importTool(client: McpClient, listed: ListedTool, name: string, { timeout }: McpRequestOptions): AnyTool {
  const returns = listed.outputSchema && adoptResult(listed.outputSchema);

  async function call(args: JsonObject, signal?: AbortSignal, caller?: Caller): Promise<unknown> {
    if (listed.execution?.taskSupport === "required")
      throw new ToolError(
        "The tool did not run: its server runs it only as a task, which this client does not support.",
      );
    const onprogress = ({ progress, total, message }: { progress: number; total?: number; message?: string }): void =>
      caller?.progress(progress, total, message);
    const result = await send(client, listed, args, {
      signal,
      timeout,
      onprogress,
      resetTimeoutOnProgress: true,
    }).catch((error) => {
      throw explained(error);
    });
    return valueIn(result, returns);
  }

  const annotations = { ...listed.annotations, destructiveHint: isDestructive(listed) };
  const data = { args: ["*", "@signal?", "@caller"], returns, resultTypes: REMOTE_TYPES };
  const tool = fromRemoteSchema({ ...listed, name, annotations }, call, {}, data);
  keepListing(tool, listed);
  return tool;
}

/** A server with a user interface of its own may have tools that only that interface is to call. */
function isForModel({ hints }: AnyTool): boolean {
  const visibility: unknown = Object(hints._meta).ui?.visibility;
  return !Array.isArray(visibility) || visibility.includes("model");
}

/**
 * Gives another server's tools as a toolset. One whose hints make it destructive needs approval.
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
  const all = toolset(tools);
  return (tools.every(isForModel) ? all : withClientsView(all.filter(isForModel), all)) as Toolset;
}
