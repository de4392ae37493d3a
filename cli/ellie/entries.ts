import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { stringify } from "smol-toml";
import { portableName } from "../../runtime/tools/names.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { escapeArgument } from "./expand.js";

/** The `functions.toml` entries that serve a file's tools. ellie runs them from any folder, so paths are absolute. */
export function toProviderEntries(tools: Toolset, file: string): string {
  const provider = [...tools].map(({ schema, hints, needsApproval }) => {
    const name = portableName(schema.name);
    // ellie asks before it runs a provider that is not safe, and that answer is the approval.
    const approval = needsApproval ? ["--yes"] : [];
    const args = [realpathSync(process.argv[1] ?? ""), "provide", ...approval, resolve(file), name];
    return { name, command: "node", args: args.map(escapeArgument), safe: Boolean(hints.readOnly) && !needsApproval };
  });
  return `${stringify({ provider }).trimEnd()}\n`;
}
