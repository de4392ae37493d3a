import { type Limits, type ResolvedLimits, resolveLimits } from "../limits.js";
import type { Path, ToolIssue } from "../tool-error.js";
import type { Dialect, Repair } from "../types.js";
import { kindOf } from "./kinds.js";
import type { Node } from "./node.js";

/** What decoding gives for a value that does not fit. */
export const MISFIT: unique symbol = Symbol();

export interface DecodeSettings {
  unknownKeys?: "refuse" | "drop" | undefined;
  limits?: Limits | undefined;
}

/** Kept only once a value has failed to fit as it is. */
export interface Log {
  path: Path;
  issues: ToolIssue[];
  repairs: Repair[];
  dialect?: Dialect | undefined;
}

/** The state of one walk over a value. */
export interface Pass {
  readonly limits: ResolvedLimits;
  readonly dropsKeys: boolean;
  /** Whether to give what the function receives, with defaults and instances, rather than plain JSON. */
  readonly revives: boolean;
  /** Whether the value was parsed for this pass alone, so that unchanged parts need no copy. */
  owned: boolean;
  repairs: boolean;
  /** Without it, the pass stops at the first misfit. */
  log: Log | undefined;
  depth: number;
  /** A lower bound on the length of the value as text, which also stops a graph of shared objects from blowing up. */
  size: number;
  /** The keys met, or NaN once the value holds something that only its text can vouch for. */
  keys: number;
  /** Whether the current value is an item of an array. */
  inArray: boolean;
  /** Whether a union is trying its branches. */
  trying: boolean;
  /** What shared nodes made of each object in those trials, without and with repairs. */
  tried: Map<Node, Map<unknown, unknown>>[] | undefined;
  /** Containers that were sent as text, parsed once so that `tried` knows them again. */
  parsed: Map<string, unknown> | undefined;
  /** Lets the parts of the decoder recurse without importing each other. */
  readonly visit: (node: Node, value: unknown, kind: number, pass: Pass, key?: string | number) => unknown;
}

export const startPass = (visit: Pass["visit"], settings: DecodeSettings, revives: boolean): Pass => ({
  limits: resolveLimits(settings.limits),
  dropsKeys: settings.unknownKeys === "drop",
  revives,
  owned: false,
  repairs: false,
  log: undefined,
  depth: 0,
  size: 0,
  keys: 0,
  inArray: false,
  trying: false,
  tried: undefined,
  parsed: undefined,
  visit,
});

/**
 * Checks a value against a node, and gives the decoded value or `MISFIT`. The value itself is never changed.
 * `key` is given when stepping into a property or an item. Small, so that engines inline it for simple values.
 */
export function decode(node: Node, value: unknown, pass: Pass, key?: string | number): unknown {
  const kind = kindOf(value, pass.owned);
  pass.size += typeof value === "string" ? value.length : 1;
  return kind & node.plain ? value : pass.visit(node, value, kind, pass, key);
}

/** Decodes a value without reporting anything, and leaves no trace if it does not fit. */
export function attempt(node: Node, value: unknown, pass: Pass, repairs: boolean): unknown {
  const { log, trying, size, keys, inArray, repairs: before } = pass;
  pass.log = undefined;
  pass.trying = true;
  pass.repairs = repairs;
  const result = decode(node, value, pass);
  pass.log = log;
  pass.trying = trying;
  pass.repairs = before;
  pass.inArray = inArray;
  if (result === MISFIT || repairs) {
    pass.size = size;
    pass.keys = keys;
  }
  return result;
}

export function noteRepair(pass: Pass, kind: Repair["kind"], ...keys: Path): void {
  pass.log?.repairs.push({ kind, path: [...pass.log.path, ...keys] });
}

/** Whether a pass that has met a misfit goes on to look for more. */
export const wantsIssues = ({ log, limits }: Pass): boolean => !!log && log.issues.length <= limits.issues;
