import type { Sender } from "../results/serialise.js";
import { observe } from "./observe.js";
import type { CallIdentity, CallSettings } from "./types.js";

/** Hands the developer an exception that the model will not see. */
export function reportError(error: unknown, { name, id }: CallIdentity, { onError }: CallSettings): void {
  const log = (failure: unknown): void => console.error(`toolsig: ${name}:`, failure);
  void observe(() => (onError ?? log)(error, { name, id }), log);
}

export const senderOf = (call: CallIdentity, settings: CallSettings): Sender => ({
  limits: settings.limits,
  report: (error) => reportError(error, call, settings),
});
