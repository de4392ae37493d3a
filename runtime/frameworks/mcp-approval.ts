// Approval through elicitation. The handler returns a question and is called again with the answer; for clients of
// the earlier protocol revision, the SDK turns that into a request of its own.
import type { JsonObject } from "../json/schema.js";
import { fingerprint, isObject } from "../json/values.js";
import { toBase64 } from "../results/built-ins.js";

export interface McpCapabilities {
  elicitation?: { form?: unknown; url?: unknown } | undefined;
}

/** A client that names no mode can show forms. */
export const canAsk = ({ elicitation }: McpCapabilities = {}): boolean =>
  !!elicitation && !!(elicitation.form || !elicitation.url);

/** The answer comes with the arguments sent anew, so its key ties it to the ones that were shown. */
export async function approvalKey(name: string, args: JsonObject): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(fingerprint([name, args])));
  return `approve:${toBase64(digest)}`;
}

export function askForApproval(key: string, title: string, args: JsonObject): object {
  const params = {
    message: `Run ${title} with these arguments?\n${JSON.stringify(args, null, 2)}`,
    // A form without a field could be accepted without anyone seeing it.
    requestedSchema: {
      type: "object",
      properties: { approve: { type: "boolean", title: "Approve" } },
      required: ["approve"],
    },
  };
  return { resultType: "input_required", inputRequests: { [key]: { method: "elicitation/create", params } } };
}

export const isApproval = (response: unknown): boolean =>
  isObject(response) && response.action === "accept" && isObject(response.content) && response.content.approve === true;
