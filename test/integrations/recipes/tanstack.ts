import type { Tool } from "@tanstack/ai";
import { adapt, type Toolset } from "toolsig";

export const toTanStack = (tools: Toolset): Tool[] =>
  adapt(tools, { asWritten: true }).map((each) => ({
    name: each.name,
    description: each.description,
    inputSchema: each.input,
    needsApproval: each.mayNeedApproval,
    async execute(args, details) {
      const call = { id: details?.toolCallId, context: details?.context, signal: details?.abortSignal };
      // TanStack has asked about every call of a tool that may need approval.
      const approved = await each.needsApproval(args, call);
      return (await each.run(args, { ...call, approved })).text;
    },
  }));
