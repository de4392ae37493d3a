import type { Limits } from "../../call/limits.js";
import type { Restorer } from "../../call/types.js";
import { type Trail, toShownPath } from "./trail.js";
import type { Restore } from "./types.js";

/** Restores one call's arguments. Only if they are then refused does it go over them again, to record their paths. */
export function wayBack(restore: Restore, limits: Limits | undefined): Required<Restorer> {
  let sent: unknown;
  let traced: Trail | undefined;
  return {
    restore(args) {
      sent = args;
      return restore(args, { limits, shown: [] });
    },
    path(path) {
      if (!traced) {
        traced = { limits, shown: [], next: new Map() };
        restore(sent, traced);
      }
      return toShownPath(traced, path);
    },
  };
}
