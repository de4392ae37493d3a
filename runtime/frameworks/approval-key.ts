import type { PendingCall } from "../call/types.js";
import { fingerprint } from "../json/values.js";
import { toBase64 } from "../results/built-ins.js";

/** Names one call in a question to the user, so that an answer which comes later can be for no other. */
export async function approvalKey({ name, id, arguments: args }: PendingCall): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(fingerprint([name, id, args])));
  return `approve:${toBase64(digest)}`;
}
