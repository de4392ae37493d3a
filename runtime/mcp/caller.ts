// What stands behind a `Caller` parameter in a call that came over MCP.
import type { CallerOptions } from "../call/caller.js";
import type { McpCall } from "../call/mcp-call.js";
import { ToolError } from "../errors/tool-error.js";
import type { FrameworkCall } from "../frameworks/bridge.js";
import { cutText } from "../json/values.js";
import { type Sender, type SentType, toJson, UNTYPED_RESULT } from "../results/serialise.js";
import { toJsonText } from "../results/text.js";
import { elicitationFor } from "./form.js";
import type { Line } from "./line.js";

/** A progress message is one line in a user interface. */
const MESSAGE_LENGTH = 1000;

/** The SDK's own ways to ask the client throw from revision 2026-07-28 on. Through the line, they work in every revision. */
function contextOver(line: Line, first: McpCall): McpCall {
  const asking = (method: string) => (params: Record<string, unknown>) => line.request({ method, params }) as never;
  const mcpReq: McpCall["mcpReq"] = {
    ...first.mcpReq,
    signal: line.signal,
    notify: async (message) => line.open?.mcpReq.notify(message),
    log: async (...args) => line.open?.mcpReq.log(...args),
    requestSampling: asking("sampling/createMessage"),
    elicitInput: asking("elicitation/create"),
  };
  return { ...first, mcpReq };
}

type TalkingBack = Pick<FrameworkCall, "caller" | "onYield">;

export function talkBack(
  line: Line,
  first: McpCall,
  canAsk: boolean,
  yields: SentType | undefined,
  sender: Sender,
): TalkingBack {
  const mcp = line.signal === first.mcpReq.signal ? first : contextOver(line, first);
  const progressToken = (): unknown => line.open?.mcpReq._meta?.progressToken;
  let reported = -Infinity;
  let yielded = 0;
  let reportsItself = false;

  /** A client that has gone is no reason for the function to fail. */
  function send(notification: Promise<void>): Promise<unknown> {
    line.sending = Promise.all([line.sending, notification.catch(() => {})]).then(() => {});
    return line.sending;
  }

  function report(progress: number, total?: number, message?: string): unknown {
    // The protocol demands that progress grows.
    if (progressToken() === undefined || !Number.isFinite(progress) || progress <= reported) return;
    reported = progress;
    const params = {
      progressToken: progressToken(),
      progress,
      ...(Number.isFinite(total) && { total }),
      ...(message && { message: cutText(message, MESSAGE_LENGTH) }),
    };
    return send(mcp.mcpReq.notify({ method: "notifications/progress", params }));
  }

  function onYield(value: unknown): unknown {
    if (reportsItself || progressToken() === undefined) return;
    const shown = typeof value === "string" ? value : yields && toJsonText(toJson(value, yields, sender));
    return report(++yielded, undefined, shown);
  }

  const caller: CallerOptions = {
    mcp,
    progress(...args) {
      reportsItself = true;
      report(...args);
    },
    log: (level, data) => void send(mcp.mcpReq.log(level, toJson(data, UNTYPED_RESULT, sender))),
    async ask(message, { json }) {
      const { requestedSchema, read } = elicitationFor(json);
      if (!canAsk) throw new ToolError("The tool has a question for the user, but this client has no elicitation.");
      return read(await line.request({ method: "elicitation/create", params: { message, requestedSchema } }));
    },
  };
  return { caller, onYield };
}
