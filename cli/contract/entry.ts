// A contract is a list of entries. Nothing in one says where its tool stands, so moving a tool changes nothing.

import type { AnyTool } from "../../runtime/call/any-tool.js";
import type { ArgumentSource, ResultType, ToolHints } from "../../runtime/compiled/format.js";
import type { JsonSchema } from "../../runtime/json/schema.js";
import { isObject, isPlain, type PlainObject } from "../../runtime/json/values.js";
import { coreOf } from "../../runtime/tools/brands.js";

/** Everything about a tool that a reviewer should see change. That of a `schema<T>()` or a hidden argument has few keys. */
export interface Entry {
  /** 0.2.0 wrote no `kind`, and nothing after `hasCheck`. */
  kind?: "tool" | "schema" | "hidden";
  name: string;
  description?: string;
  /** It is `{}` where an `input` gives it, and no code was run. */
  parameters: JsonSchema;
  returns?: JsonSchema;
  /** What a result is cut to, where `returns` leaves out the far parts of a large type. */
  resultTypes?: ResultType[];
  hints?: ToolHints;
  needsApproval?: boolean | "by rule";
  hasCheck?: boolean;
  /** Where each argument of a rule comes from. A rule takes them by position, so their order is part of it. */
  ruleArguments?: ArgumentSource[];
  /** The function has a `Context` parameter, which the model cannot set. */
  needsContext?: true;
  /** How many of the function's parameters are a `Context` or `@internal`. */
  hiddenParameters?: number;
  /** The names of the `@internal` properties that `parameters` leaves out, at any depth. */
  internalProperties?: string[];
  /** The constant options that show nowhere above. */
  options?: PlainObject;
  /** The source text of each option that is computed, followed by that of the constants which it names. */
  computed?: Record<string, string[]>;
}

/** The options whose constant values are part of a tool's definition, hints or need for approval. */
const SHOWN_OPTIONS = ["name", "description", "parameters", "hints", "needsApproval", "codecs"];

const byKey = ([a]: [string, unknown], [b]: [string, unknown]): number => Number(a > b) - Number(a < b);

/** An object with its keys in order, or `undefined` if it would have none. */
const inOrder = <Value>(entries: [string, Value][]): Record<string, Value> | undefined =>
  entries.length > 0 ? Object.fromEntries(entries.sort(byKey)) : undefined;

/** Whether a value is plain data, which JSON can hold. */
export const isData = (value: unknown): boolean =>
  isObject(value)
    ? (Array.isArray(value) || isPlain(value)) && Object.values(value).every(isData)
    : typeof value !== "function";

/** An `@internal` parameter picks no property. */
const isHidden = (source: ArgumentSource): boolean =>
  typeof source === "string" ? source.startsWith("@context") : source.pick.length === 0;

export function entryOfTool(tool: AnyTool, computed: Record<string, string[]>, internals: string[]): Entry {
  const { schema, returns, hints, needsApproval } = tool;
  const { options, data, result, toModel } = coreOf(tool);
  const sent = toModel?.result ?? result;
  const isConstant = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && !SHOWN_OPTIONS.includes(key) && isData(value);
  const hasRule = typeof needsApproval === "function" || options.check !== undefined;
  const sources = data?.args ?? Object.keys(schema.parameters.properties);
  return {
    kind: "tool",
    ...schema,
    returns: returns ?? (sent?.resultTypes?.length === 0 ? { type: "null" } : {}),
    resultTypes: sent?.resultTypes?.length ? sent.resultTypes : undefined,
    hints,
    needsApproval: typeof needsApproval === "function" ? "by rule" : needsApproval,
    hasCheck: options.check !== undefined,
    ruleArguments: hasRule && sources.length > 0 ? [...sources] : undefined,
    needsContext: data?.args?.includes("@context") || undefined,
    hiddenParameters: data?.args?.filter(isHidden).length || undefined,
    internalProperties: internals.length > 0 ? internals : undefined,
    options: inOrder(Object.entries(options).filter(isConstant)),
    computed: inOrder(Object.entries(computed)),
  };
}

export const entryOfSchema = (name: string, parameters: JsonSchema, computed: Record<string, string[]>): Entry => ({
  kind: "schema",
  name,
  parameters,
  computed: inOrder(Object.entries(computed)),
});

/** An argument that `withArguments` supplies. */
export const entryOfHidden = (name: string, computed: Record<string, string[]>): Entry => ({
  kind: "hidden",
  name,
  parameters: {},
  computed,
});

export const isToolEntry = ({ kind = "tool" }: Pick<Entry, "kind">): boolean => kind === "tool";

export const hasUnreadInput = ({ computed, parameters }: Entry): boolean => !!computed?.input && !parameters.type;

/** Sorts by name. Tools that share one go by their content, since their places may change. */
export const toContract = (entries: Entry[]): Entry[] =>
  entries
    .map((entry): [string, Entry] => [`${entry.name}\0${JSON.stringify(entry)}`, entry])
    .sort(byKey)
    .map(([, entry]) => entry);
