// What stands between checked arguments and the function: the tool's `check` rule, and then approval.
// Every adapter's approvals end here. One that asks ahead only says which call the user approved.
import { denied } from "../errors/messages.js";
import { asUserCode } from "../errors/tool-error.js";
import { sameJson } from "../json/values.js";
import type { ValidCall } from "./core.js";
import { interruptible, notStarted } from "./interrupt.js";
import type { CallSettings, PendingCall } from "./types.js";

/** The call as it will run, for someone who may keep or change it. */
export const pendingOf = ({ name, id, args }: ValidCall): PendingCall => ({ name, id, arguments: args.shown() });

/** An approval is for one call: its tool, its id and its checked arguments. */
function isApproved({ approved, via }: ValidCall, pending: PendingCall): boolean {
  const partsOf = (call: PendingCall): unknown => [call.name, call.id, call.arguments];
  return !!approved && [pending, via?.(pending)].some((call) => call && sameJson(partsOf(call), partsOf(approved)));
}

/** Resolves if the call may run, and otherwise rejects with the reason. */
export async function passGuards(call: ValidCall, settings: CallSettings): Promise<void> {
  const { signal } = settings;
  async function isAllowed(): Promise<boolean> {
    if (!(await call.core.rules?.(call.args, settings))) return true;
    const pending = pendingOf(call);
    const approve = call.approve ?? settings.approve;
    return isApproved(call, pending) || (await asUserCode(() => approve?.(pending))) === true;
  }
  let allowed: boolean;
  try {
    allowed = await interruptible(isAllowed, signal, Infinity);
  } catch (error) {
    throw signal?.aborted ? notStarted(signal.reason) : error;
  }
  if (!allowed) throw denied();
}
