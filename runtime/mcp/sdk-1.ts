// Makes a server of `@modelcontextprotocol/sdk` 1 take tools as one of SDK 2 does. SDK 1 lists only zod schemas, and has
// no public way to add to a handler that is already set. So its handlers are wrapped, and its other tools keep working.
import type { LogLevel, McpCall, McpMessage, McpRequestOptions } from "../call/mcp-call.js";
import type { StandardSchema } from "../decode/standard.js";
import { leavesOf } from "../json/overlap.js";
import type { JsonSchema } from "../json/schema.js";
import { heldUnder } from "../json/schema-queries.js";
import type { McpRegistry, McpResult } from "./types.js";

/** What SDK 1 passes with each call. */
interface Extra {
  requestId: string | number;
  signal: AbortSignal;
  _meta?: Record<string, unknown>;
  authInfo?: NonNullable<McpCall["http"]>["authInfo"];
  sendNotification(notification: McpMessage): Promise<void>;
  sendRequest(request: McpMessage, resultSchema: object, options?: McpRequestOptions): Promise<never>;
}

interface Config {
  inputSchema: StandardSchema<unknown>;
  outputSchema?: StandardSchema<unknown> | undefined;
  icons?: unknown;
}

type RequestHandler = (request: McpMessage, extra: Extra) => Promise<object>;
type ToolHandler = (input: unknown, data: McpCall) => Promise<McpResult>;

const LEVELS: LogLevel[] = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

const accept = (data: unknown): object => ({ success: true, data });

/** As much of a zod 3 schema as the SDK uses. It lets every value through, since our own check follows. */
export const ANY_ZOD = { _def: {}, parse: (data: unknown) => data, safeParse: accept, safeParseAsync: accept };

export const isSdk1 = ({ server }: McpRegistry): boolean => !("projectCallToolResult" in server);

const jsonOf = (schema: StandardSchema<unknown>): JsonSchema =>
  schema["~standard"].jsonSchema.input({ target: "draft-2020-12" });

function toMcpCall(extra: Extra, isLogged: (level: LogLevel) => boolean): McpCall {
  const { requestId: id, signal, _meta, authInfo, sendNotification: notify } = extra;
  const send = (request: McpMessage, options?: McpRequestOptions) => extra.sendRequest(request, ANY_ZOD, options);
  const mcpReq: McpCall["mcpReq"] = {
    id,
    signal,
    _meta,
    notify,
    send,
    async log(level, data) {
      if (isLogged(level)) await notify({ method: "notifications/message", params: { level, data } });
    },
    requestSampling: (params) => send({ method: "sampling/createMessage", params }, { signal }),
    elicitInput: (params) => send({ method: "elicitation/create", params }, { signal }),
  };
  return { ...extra, ...(authInfo && { http: { authInfo } }), mcpReq };
}

export function asSdk2(server: McpRegistry): Pick<McpRegistry, "registerTool"> {
  const handlers = (server.server as { _requestHandlers?: Map<string, RequestHandler> })._requestHandlers;
  const list = handlers?.get("tools/list");
  if (!handlers || !list) throw new TypeError("Call registerMcp() with an McpServer, before it is connected.");

  /** The fields that replace those which the SDK lists for one of our tools. */
  const listed = new Map<string, object>();
  handlers.set("tools/list", async (request, extra) => {
    const result = (await list(request, extra)) as { tools: { name: string }[] };
    return { ...result, tools: result.tools.map((tool) => ({ ...tool, ...listed.get(tool.name) })) };
  });

  let leastLogged = 0;
  const setLevel = handlers.get("logging/setLevel");
  handlers.set("logging/setLevel", async (request, extra) => {
    leastLogged = LEVELS.indexOf(request.params?.level as LogLevel);
    return (await setLevel?.(request, extra)) ?? {};
  });
  const isLogged = (level: LogLevel): boolean => LEVELS.indexOf(level) >= leastLogged;

  function registerTool(name: string, { inputSchema, outputSchema, icons, ...config }: Config, handler: ToolHandler) {
    const output = outputSchema && jsonOf(outputSchema);
    // Before revision 2026-07-28, structured content must be an object. SDK 2 wraps any other in the same way.
    const isWrapped = output && leavesOf(output, output).some(({ type }) => type !== "object");
    async function call(input: unknown, extra: Extra): Promise<McpResult> {
      const result = await handler(input, toMcpCall(extra, isLogged));
      const needsWrapping = isWrapped && "structuredContent" in result;
      return needsWrapping ? { ...result, structuredContent: { result: result.structuredContent } } : result;
    }
    const registered = server.registerTool(name, config as never, call as never);
    // The SDK passes arguments only to a tool that has a schema.
    Object.assign(registered, { inputSchema: ANY_ZOD });
    const listedOutput = isWrapped ? heldUnder("result", output) : output && { ...output, type: "object" };
    listed.set(name, { inputSchema: jsonOf(inputSchema), outputSchema: listedOutput, icons });
    return {
      remove() {
        listed.delete(name);
        registered.remove();
      },
    };
  }
  return { registerTool };
}
