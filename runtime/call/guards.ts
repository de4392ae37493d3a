// What stands between checked arguments and the function: the tool's `check` rule, and then approval.
import { denied } from "../errors/messages.js";
import { rethrowAsFailure } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import type { Core } from "../tools/brands.js";
import { interruptible, notStarted } from "./interrupt.js";
import type { CallIdentity, CallSettings } from "./types.js";

/** A copy of checked arguments as they will run, for someone who may keep or change it. */
export const shownArguments = (core: Core, args: JsonObject): JsonObject => core.withDefaults?.(args) ?? copyJson(args);

/** Applies the tool's `check` rule, which may throw, and then tells whether the call needs approval. */
export async function applyRules(core: Core, args: JsonObject, { context, signal }: CallSettings): Promise<boolean> {
  const { checkRule, needsApproval } = core;
  await checkRule?.(args, context, signal);
  return (
    (typeof needsApproval === "function" ? await needsApproval(copyJson(args), context, signal) : needsApproval) !==
    false
  );
}

/** Resolves if the call may run, and otherwise rejects with the reason. */
export async function passGuards(
  core: Core,
  { id }: CallIdentity,
  args: JsonObject,
  settings: CallSettings,
): Promise<void> {
  const { approve, signal } = settings;
  async function isAllowed(): Promise<boolean> {
    if (!(await applyRules(core, args, settings))) return true;
    try {
      return (await approve?.({ name: core.name, id, arguments: shownArguments(core, args) })) === true;
    } catch (error) {
      rethrowAsFailure(error);
    }
  }
  const allowed = await interruptible(isAllowed, signal, Infinity).catch((error) => {
    throw signal?.aborted ? notStarted(signal.reason) : error;
  });
  if (!allowed) throw denied();
}
