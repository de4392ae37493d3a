import type { CheckedCall } from "../call/core.js";
import type { Call, CallSettings } from "../call/types.js";
import { truncated, unknownTool } from "../errors/messages.js";
import { coreOf } from "./brands.js";
import { portableName } from "./names.js";
import type { AnyToolset } from "./toolset-types.js";

/** Finds a call's tool and decodes its arguments. A call that cannot run comes back with its `refusal`. */
export function checkCall(
  tools: Pick<AnyToolset, "get" | "schemas">,
  given: Call,
  settings: CallSettings,
): CheckedCall {
  const tool = tools.get(given.name);
  const core = tool && coreOf(tool);
  const name = tool ? tool.schema.name : given.name;
  const call: CheckedCall = {
    name,
    id: given.id,
    tool,
    core,
    sent: given.arguments,
    repairs: given.name === name || given.name === portableName(name) ? [] : [{ kind: "name_prefix", path: [] }],
    args: undefined,
    refusal: undefined,
  };
  try {
    if (given.refusal || given.truncated) throw given.refusal ?? truncated();
    if (core) return core.decode(call, settings, given.restorer);
    throw unknownTool(
      name,
      tools.schemas.map((schema) => portableName(schema.name)),
    );
  } catch (refusal) {
    return { ...call, refusal };
  }
}
