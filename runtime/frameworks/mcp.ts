import { sendToModel } from "../call/answer.js";
import { reportError } from "../call/report.js";
import { issueText } from "../errors/messages.js";
import type { OfferedTool } from "../providers/offer.js";
import type { Toolset } from "../tools/types.js";
import { bridge, type FrameworkCall } from "./bridge.js";
import { describedBy } from "./described-by.js";
import { approvalKey, askForApproval, canAsk, isApproval, type McpCapabilities } from "./mcp-approval.js";
import { dropUriFormats, findBreaches, fitsText, outputSchemaOf } from "./mcp-output.js";
import type { FrameworkArgument } from "./options.js";

/** What the MCP SDK passes with each call. */
export interface McpCall {
  sessionId?: string;
  http?: {
    req?: Request;
    authInfo?: { token: string; clientId: string; scopes: string[]; extra?: Record<string, unknown> };
  };
  mcpReq: {
    id: string | number;
    signal: AbortSignal;
    _meta?: Record<string, unknown>;
    envelope?: { "io.modelcontextprotocol/clientCapabilities"?: McpCapabilities };
    inputResponses?: Record<string, unknown>;
  };
}

/** The part of `McpServer`, from `@modelcontextprotocol/server`, that `registerMcp` uses. */
export interface McpRegistry {
  registerTool(name: string, config: never, handler: never): unknown;
  server: { getClientCapabilities(): McpCapabilities | undefined };
}

const FINISHED = "The tool ran to its end, so do not call it again.";
const MISFIT = `${FINISHED} Its result does not fit its output schema:`;
const TOO_LONG = `${FINISHED} Its result is too long, so this is only the start:`;

function configOf({ tool, definition }: OfferedTool): object {
  const { title, ...hints } = tool.hints;
  const annotations = Object.entries(hints).map(([hint, value]) => [`${hint}Hint`, value]);
  const outputSchema = outputSchemaOf(tool);
  return {
    title,
    description: definition.description,
    inputSchema: describedBy(definition.parameters),
    outputSchema: outputSchema && describedBy(outputSchema, dropUriFormats),
    annotations: annotations.length > 0 ? Object.fromEntries(annotations) : undefined,
  };
}

/**
 * Adds each tool to an MCP server. Without an `approve` option, approval is asked of the client's user.
 * @example registerMcp(new McpServer({ name: "shop", version: "1.0.0" }), tools)
 */
export function registerMcp<C>(
  server: McpRegistry,
  toolset: Toolset<C>,
  ...[options]: FrameworkArgument<C, McpCall>
): void {
  const { tools, pending, run } = bridge(toolset, undefined, sendToModel, options);

  async function handle({ tool, definition: { name } }: OfferedTool, input: unknown, data: McpCall): Promise<object> {
    const { id, signal, envelope, inputResponses } = data.mcpReq;
    const call: FrameworkCall = { name, id: `${id}`, arguments: input, data, signal };
    // A client states its capabilities with each request, or in the earlier revision, once.
    const capabilities =
      envelope?.["io.modelcontextprotocol/clientCapabilities"] ?? server.server.getClientCapabilities();
    const question = !options?.approve && canAsk(capabilities) && (await pending(call));
    if (question) {
      const key = await approvalKey(name, question.arguments);
      const response = inputResponses?.[key];
      if (!response) return askForApproval(key, tool.hints.title ?? name, question.arguments);
      call.approve = () => isApproval(response);
    }

    const { failed, text, image, isJson, isQuoted, isCutOff } = await run(call);
    const content = [image ? { type: "image", data: image.data, mimeType: image.mediaType } : { type: "text", text }];
    if (failed) return { content, isError: true };
    const outputSchema = outputSchemaOf(tool);
    if (!outputSchema) return { content };

    // Only a result with `isError` may lack fitting structured content, and that would be past the limit too.
    if (isCutOff && !fitsText(outputSchema))
      return { content: [{ type: "text", text: TOO_LONG }, ...content], isError: true };
    const structuredContent = isJson || (isQuoted && !isCutOff) ? JSON.parse(text) : text;
    const [breach] = findBreaches(outputSchema, structuredContent);
    if (!breach) return { content, structuredContent };
    const where = ["result", ...breach.path].join(".");
    reportError(
      new TypeError(`The return type is broken at ${where}: ${issueText(breach)}`),
      { name: tool.schema.name, id: `${id}` },
      options ?? {},
    );
    return { content: [{ type: "text", text: MISFIT }, ...content], isError: true };
  }

  for (const tool of tools) {
    const handler = (input: unknown, data: McpCall): Promise<object> => handle(tool, input, data);
    server.registerTool(tool.definition.name, configOf(tool) as never, handler as never);
  }
}
