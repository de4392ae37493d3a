// One `tools/call` request, from its arguments to its result.

import type { AnyTool } from "../call/any-tool.js";
import type { McpCall } from "../call/mcp-call.js";
import { senderOf } from "../call/report.js";
import type { PendingCall } from "../call/types.js";
import { approvalKey } from "../frameworks/approval-key.js";
import type { Bridge, FrameworkCall } from "../frameworks/bridge.js";
import { getOwn, isRecord } from "../json/values.js";
import { approvalRequest, canAsk, isApproval, nobodyToApprove, unanswered } from "./approval.js";
import { talkBack } from "./caller.js";
import { inputRequired, type Line, overConnection, overRetries, ownerOf, resumeHeld } from "./line.js";
import type { McpOptions } from "./options.js";
import { type McpAnswer, toResult } from "./result.js";
import type { McpRegistry } from "./types.js";
import { askToVisit } from "./url-required.js";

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

  async function run(call: FrameworkCall, line: Line, isAskable: boolean): Promise<object> {
    async function askUser(pending: PendingCall): Promise<boolean> {
      if (!isAskable) throw nobodyToApprove();
      return isApproval(await line.request(requestFor(pending)).catch(unanswered));
    }
    const talk = talkBack(line, call.data as McpCall, isAskable, call.core?.yields, senderOf(call, options));
    const answer = await calls.run({ ...call, ...talk, signal: line.signal, approveInner: options.approve ?? askUser });
    await line.sending;
    return answer.question ?? askToVisit(answer, call.data as McpCall) ?? toResult(answer, tool, call, options);
  }

  return async (input: unknown, data: McpCall): Promise<object> => {
    const { id, signal, envelope, inputResponses } = data.mcpReq;
    const args = withoutIgnoredKeys(input, tool, options);
    let call: FrameworkCall = { ...calls.check({ name, id: `${id}`, arguments: args }), data, signal };
    // A client states its capabilities with each request from revision 2026-07-28 on, and before that, once.
    const capabilities = envelope?.["io.modelcontextprotocol/clientCapabilities"];
    const isAskable = canAsk(capabilities ?? server.getClientCapabilities());
    if (!capabilities) return overConnection(data, options, (line) => run(call, line, isAskable));

    const owner = (): string => ownerOf(name, args, data);
    const resumed = resumeHeld(data, owner);
    if (resumed) return resumed;

    // Nothing has run yet, so this question needs no held call, and any process can take the retry.
    const pending = !options.approve && isAskable && (await calls.pending(call));
    if (pending) {
      // A retry has a new id, so the key ties the answer to the tool and its arguments.
      const key = await approvalKey({ ...pending, id: undefined });
      if (!inputResponses?.[key]) return inputRequired(key, requestFor(pending));
      call = { ...call, approved: isApproval(inputResponses[key]) ? pending : undefined, approve: () => false };
    }
    return overRetries({ first: data, owner, rounds: pending ? 1 : 0 }, options, (line) => run(call, line, isAskable));
  };
}
