import { type Limits, type ResolvedLimits, resolveLimits } from "../call/limits.js";
import type { Path, ToolIssue } from "../errors/tool-error.js";
import { isObject } from "../json/values.js";
import type { Restorer } from "../tools/types.js";
import { kindOfSafeNumber, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import { hasLengthInRange, isInRange } from "./range.js";
import type { Repair } from "./repair-kinds.js";

/** What decoding gives for a value that does not fit. */
export const MISFIT: unique symbol = Symbol();

export interface DecodeSettings {
  unknownKeys?: "refuse" | "drop" | undefined;
  limits?: Limits | undefined;
}

/**
 * What decoding gives:
 * - `"wire"`: plain JSON, repaired;
 * - `"declared"`: the declared type, with defaults, dates, enum members and so on;
 * - `"positional"`: the same, but as a list of the root's properties in the schema's order. For a function that takes
 *   them one by one, not building the object saves a tenth of a small call from text, and a third from an object.
 */
export type Form = "wire" | "declared" | "positional";

/** Kept only once a value has failed to fit as it is. */
export interface Log {
  path: Path;
  issues: ToolIssue[];
  repairs: Repair[];
  restorer?: Restorer | undefined;
}

/** The state of one walk over a value. */
export interface Pass {
  readonly limits: ResolvedLimits;
  readonly dropsKeys: boolean;
  /** Whether to give what the function receives, with defaults and instances, rather than plain JSON. */
  readonly revives: boolean;
  /** Whether to give the root's properties as a list. */
  readonly positional: boolean;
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
}

export const startPass = (settings: DecodeSettings, form: Form): Pass => ({
  limits: resolveLimits(settings.limits),
  dropsKeys: settings.unknownKeys === "drop",
  revives: form !== "wire",
  positional: form === "positional",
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
});

/**
 * Checks a value against a node, and gives the decoded value or `MISFIT`. The value itself is never changed.
 * `key` is given when stepping into a property or an item. Small, so that engines inline it for simple values.
 */
export function decode(node: Node, value: unknown, pass: Pass, key?: string | number): unknown {
  if (typeof value === "string") {
    if (node.plain & STRING && hasLengthInRange(node, value)) return value;
  } else if (typeof value === "number" && node.plain & kindOfSafeNumber(value) && isInRange(node, value)) return value;
  return pass.log === undefined && !pass.trying ? node.visit(node, value, pass) : trace(node, value, pass, key);
}

/** Visits a value, and keeps track of where it is for repairs and issues. */
function trace(node: Node, value: unknown, pass: Pass, key: string | number | undefined): unknown {
  const path = key === undefined ? undefined : pass.log?.path;
  if (key !== undefined) pass.inArray = typeof key === "number";
  path?.push(key as string | number);
  const isRepeatable = pass.trying && node.shared && isObject(value);
  const result = (isRepeatable ? visitOnce : node.visit)(node, value, pass);
  path?.pop();
  return result;
}

/** Branches of a recursive union meet the same objects again, which would take exponential time. */
function visitOnce(node: Node, value: unknown, pass: Pass): unknown {
  pass.tried ??= [new Map(), new Map()];
  const nodes = pass.tried[Number(pass.repairs)];
  const results = nodes?.get(node) ?? new Map();
  nodes?.set(node, results);
  if (!results.has(value)) results.set(value, node.visit(node, value, pass));
  return results.get(value);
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

/** Decodes what a value was repaired to. A string has been counted already, whatever it turns out to hold. */
export function decodeRepaired(node: Node, value: unknown, repaired: unknown, pass: Pass): unknown {
  if (typeof value !== "string") return decode(node, repaired, pass);
  const { size } = pass;
  pass.size = 0;
  const result = decode(node, repaired, pass);
  pass.size = size;
  return result;
}

export function noteRepair(pass: Pass, kind: Repair["kind"], ...keys: Path): void {
  pass.log?.repairs.push({ kind, path: [...pass.log.path, ...keys] });
}

/** Whether a pass that has met a misfit goes on to look for more. */
export const wantsIssues = ({ log, limits }: Pass): boolean => !!log && log.issues.length <= limits.issues;
