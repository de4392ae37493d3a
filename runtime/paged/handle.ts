// A handle is "res_", a letter that says whether its tool is safe to call again, and a hash of the result.
// The letter is there because it is needed only once the store has forgotten everything else.
import type { ToolHints } from "../compiled/format.js";
import { ToolError } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import { fingerprint } from "../json/values.js";

/** The order of keys does not count, since a database that holds a chat's history may change it. */
export async function hashOf(value: Json): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(fingerprint(value)));
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const handleOf = (hash: string, { readOnly, idempotent }: ToolHints = {}): string =>
  `res_${readOnly || idempotent ? "r" : "w"}${hash}`;

export function hashIn(handle: string): string {
  const hash = /^res_[rw]([\da-f]{32})$/.exec(handle.trim())?.[1];
  if (!hash) throw new ToolError('That handle is unknown. Copy it whole from a preview: it starts with "res_".');
  return hash;
}

/** Another owner is told the same, and so cannot learn that the result exists. */
export const expired = (handle: string): ToolError =>
  new ToolError(
    handle.includes("res_r")
      ? "That result has expired. The tool that gave it is safe to call again."
      : "That result has expired. The tool that gave it may have changed something, so repeating the call is not safe.",
  );
