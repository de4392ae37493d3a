import { type Limits, type ResolvedLimits, resolveLimits } from "../errors/limits.js";
import type { Path, ToolIssue } from "../errors/tool-error.js";
import { isObject } from "../json/values.js";
import { kindOfSafeNumber, STRING } from "./kinds.js";
import type { Node } from "./node.js";
import { hasLengthInRange, isInRange } from "./range.js";
import type { Repair } from "./repair-kinds.js";
import type { Restorer } from "./restorer.js";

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

/** What was repaired and what is wrong. It is kept only for a value that has failed to fit as it is. */
export interface PassLog {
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
  /** Whether to repair what does not fit. */
  repairs: boolean;
  /** Whether to refuse the strings of garbled.ts. They fit the schema, so this is only for what a model wrote. */
  refusesGarbled: boolean;
  /** Without a log, the pass stops at the first misfit. */
  log: PassLog | undefined;
  depth: number;
  /** The least length that the value so far would have as text. An object that appears twice counts twice. */
  size: number;
  /** How many keys were met. If the text has more, one of them was repeated. */
  keys: number;
  /** Whether a number beyond the safe integers was met. Only the text shows whether parsing rounded it. */
  hasHugeNumber: boolean;
  /** Whether a property of the root may hold leaked markup. Noting that on the way saves most calls a second look. */
  hasMarkup: boolean;
  /** Whether the current value is an item of an array. */
  inArray: boolean;
  /** Whether a union is trying its branches. */
  trying: boolean;
  /** What shared nodes made of each object in those trials, without and with repairs. */
  tried: Map<Node, Map<unknown, unknown>>[] | undefined;
  /** The arrays and objects that were sent as text. Each is parsed once, so that `tried` recognises it. */
  parsed: Map<string, unknown> | undefined;
  /** About how many values those hold. */
  parsedValues: number;
}

export const startPass = (settings: DecodeSettings, form: Form): Pass => ({
  limits: resolveLimits(settings.limits),
  dropsKeys: settings.unknownKeys === "drop",
  revives: form !== "wire",
  positional: form === "positional",
  owned: false,
  repairs: false,
  refusesGarbled: false,
  log: undefined,
  depth: 0,
  size: 0,
  keys: 0,
  hasHugeNumber: false,
  hasMarkup: false,
  inArray: false,
  trying: false,
  tried: undefined,
  parsed: undefined,
  parsedValues: 0,
});

/**
 * Checks a value against a node, and gives the decoded value or `MISFIT`. The value itself is never changed.
 * `key` is given when stepping into a property or an item. It is kept small so that engines inline it.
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

/** Remembers each result. The branches of a recursive union meet the same objects, which would take exponential time. */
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

/** Whether a value fits. This is only a question, so the value does not count as sent. */
export function wouldFit(node: Node, value: unknown, pass: Pass, repairs = false): boolean {
  const { size, keys } = pass;
  pass.size = 0;
  const result = attempt(node, value, pass, repairs);
  pass.size = size;
  pass.keys = keys;
  return result !== MISFIT;
}

/** Decodes what a value was repaired to. A string already counts towards the size, so what it holds is not added. */
export function decodeRepaired(node: Node, value: unknown, repaired: unknown, pass: Pass): unknown {
  if (typeof value !== "string") return decode(node, repaired, pass);
  const { size } = pass;
  pass.size = 0;
  const result = decode(node, repaired, pass);
  pass.size = size;
  return result;
}

/** Each report holds a whole path, so a million of them would fill the heap. Later repairs are made but not reported. */
const MAX_REPORTED_REPAIRS = 1000;

export function noteRepair({ log }: Pass, kind: Repair["kind"], ...keys: Path): void {
  if (log && log.repairs.length < MAX_REPORTED_REPAIRS) log.repairs.push({ kind, path: [...log.path, ...keys] });
}

/** Whether a pass that has met a misfit goes on to look for more. */
export const wantsIssues = ({ log, limits }: Pass): boolean => !!log && log.issues.length <= limits.issues;
