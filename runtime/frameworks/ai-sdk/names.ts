import { quote } from "../../errors/messages.js";
import { coreOf } from "../../tools/brands.js";
import { entriesOfMember } from "../../tools/members.js";
import { portableName } from "../../tools/names.js";
import type { AnyToolset } from "../../tools/toolset-types.js";

/** Throws if `AiSdkTools` would name a tool wrongly. `activeTools` and `toolApproval` would then miss it in silence. */
export function checkTypedNames(toolset: AnyToolset): void {
  const entries = entriesOfMember(toolset);
  // One tool without a key leaves all the names untyped.
  if (entries.some(({ key }) => key === undefined)) return;
  for (const { tool, key = "" } of entries) {
    const { name } = tool.schema;
    const typed = (coreOf(tool).options.name === undefined ? key : name).replace(/[./: $]/g, "_");
    const real = portableName(name);
    if (typed === real) continue;
    throw new TypeError(
      `The types call a tool ${quote(typed)}, but a model sees ${quote(real)}. Give it the option ` +
        `{ name: ${quote(real)} }, or do without typed names: toAiSdk(toolset(...tools)).`,
    );
  }
}
