// One `tools/call` request, from its arguments to its result.
import { senderOf } from "../call/report.js";
import type { PendingCall } from "../call/types.js";
import type { Bridge, FrameworkCall } from "../frameworks/bridge.js";
import { getOwn, isRecord } from "../json/values.js";
import { coreOf } from "../tools/brands.js";
import type { AnyTool } from "../tools/types.js";
import { approvalKey, approvalRequest, canAsk, isApproval, nobodyToApprove, unanswered } from "./approval.js";
import { talkBack } from "./caller.js";
import { inputRequired, type Line, overConnection, overRetries, ownerOf, resumeHeld } from "./line.js";
import type { McpOptions } from "./register.js";
import { type McpAnswer, toResult } from "./result.js";
import type { McpCall, McpRegistry } from "./types.js";

function withoutIgnoredKeys(input: unknown, tool: AnyTool, { ignoreKeys }: McpOptions): unknown {
  if (!ignoreKeys || !isRecord(input)) return input;
  const isKept = ([key]: [string, unknown]): unknown =>
    !ignoreKeys.includes(key) || getOwn(tool.schema.parameters.properties, key);
  return Object.fromEntries(Object.entries(input).filter(isKept));
}

export function handlerFor(tool: AnyTool, calls: Bridge<McpAnswer>, { server }: McpRegistry, options: McpOptions) {
  const { name } = tool.schema;
  const requestFor = (pending: PendingCall) =>
    approvalRequest(pending, pending.name === name ? tool.hints.title : undefined);

  /** `verdict` is the user's answer about this call, where that was asked ahead. */
  async function run(call: FrameworkCall, line: Line, isAskable: boolean, verdict?: boolean): Promise<object> {
    async function askUser(pending: PendingCall): Promise<boolean> {
      if (!isAskable) throw nobodyToApprove();
      return isApproval(await line.request(requestFor(pending)).catch(unanswered));
    }
    Object.assign(call, talkBack(line, call.data as McpCall, isAskable, coreOf(tool).yields, senderOf(call, options)));
    call.signal = line.signal;
    call.approve = options.approve ?? (verdict === undefined ? askUser : () => verdict);
    call.approveInner = options.approve ?? askUser;
    const answer = await calls.run(call);
    await line.sending;
    return answer.question ?? toResult(answer, tool, call, options);
  }

  return async (input: unknown, data: McpCall): Promise<object> => {
    const { id, signal, envelope, inputResponses } = data.mcpReq;
    const args = withoutIgnoredKeys(input, tool, options);
    const call: FrameworkCall = { name, id: `${id}`, arguments: args, data, signal };
    // A client states its capabilities with each request from revision 2026-07-28 on, and before that, once.
    const capabilities = envelope?.["io.modelcontextprotocol/clientCapabilities"];
    const isAskable = canAsk(capabilities ?? server.getClientCapabilities());
    if (!capabilities) return overConnection(data, options, (line) => run(call, line, isAskable));

    const owner = (): string => ownerOf(name, args, data);
    const resumed = resumeHeld(data, owner);
    if (resumed) return resumed;

    // Nothing has run yet, so this question needs no held call, and any process can take the retry.
    const pending = !options.approve && isAskable && (await calls.pending(call));
    let verdict: boolean | undefined;
    if (pending) {
      const key = await approvalKey(pending);
      if (!inputResponses?.[key]) return inputRequired(key, requestFor(pending));
      verdict = isApproval(inputResponses[key]);
    }
    const usesState = !(server as { _requestStateVerify?: unknown })._requestStateVerify;
    return overRetries({ first: data, owner, usesState }, options, (line) => run(call, line, isAskable, verdict));
  };
}
