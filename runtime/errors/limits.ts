import { refusal } from "./tool-error.js";

/** Bounds on one call. Arguments past `size` or `depth` are refused as `too_large`. */
export interface Limits {
  /** Characters of arguments. Default: 32 × 1024 × 1024. */
  size?: number | undefined;
  /** Levels of nesting. Default: 256. */
  depth?: number | undefined;
  /** Problems listed in one error. Default: 20. */
  issues?: number | undefined;
  /** Characters of a wrong value that are quoted back. Default: 200. */
  receivedLength?: number | undefined;
  /** Characters of a result that are sent to a provider. Default: 1,000,000. */
  resultLength?: number | undefined;
}

export type ResolvedLimits = Record<keyof Limits, number>;

const DEFAULTS: ResolvedLimits = {
  size: 33_554_432,
  depth: 256,
  issues: 20,
  receivedLength: 200,
  resultLength: 1_000_000,
};

/** For a value that did not come from a model, or was within its limits when it did. */
export const UNLIMITED: Limits = { size: Infinity, depth: Infinity };

export function resolveLimits(limits?: Limits): ResolvedLimits {
  if (!limits) return DEFAULTS;
  return { ...DEFAULTS, ...Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit != null)) };
}

export function exceed(limit: "size" | "depth", limits: ResolvedLimits): never {
  throw refusal(`The arguments exceed the ${limit} limit of ${limits[limit]}. Send less.`, { code: "too_large" });
}
