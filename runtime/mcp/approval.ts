// Approval through elicitation: the client's user is shown the call, with a form of one checkbox.

import type { McpCapabilities, McpMessage } from "../call/mcp-call.js";
import type { PendingCall } from "../call/types.js";
import { ToolError } from "../errors/tool-error.js";
import { isObject } from "../json/values.js";

/** A client that names no mode can show forms. */
export const canAsk = ({ elicitation }: McpCapabilities = {}): boolean =>
  !!elicitation && !!(elicitation.form || !elicitation.url);

export const nobodyToApprove = (): ToolError =>
  new ToolError(
    "The call was not approved and did not run, since this client cannot ask its user. The user needs a client with " +
      "elicitation, or a server that decides for itself: with the `approve` option, or as `toolsig mcp --yes`.",
    { code: "denied" },
  );

export function unanswered(cause: unknown): never {
  const reason = cause instanceof ToolError ? `. ${cause.message}` : ", since no answer came.";
  throw new ToolError(`The call was not approved and did not run${reason}`, { code: "denied", cause });
}

export const approvalRequest = ({ name, arguments: args }: PendingCall, title = name): McpMessage => ({
  method: "elicitation/create",
  params: {
    message: `Run ${title} with these arguments?\n${JSON.stringify(args, null, 2)}`,
    // A form without a field could be accepted without anyone seeing it.
    requestedSchema: {
      type: "object",
      properties: { approve: { type: "boolean", title: "Approve" } },
      required: ["approve"],
    },
  },
});

export const isApproval = (response: unknown): boolean =>
  isObject(response) && response.action === "accept" && isObject(response.content) && response.content.approve === true;
