// A rule is written like the tool's own function. These apply it to a call's decoded arguments.
import type { Core } from "../call/core.js";
import type { CallSettings } from "../call/types.js";
import type { CompiledTool } from "../compiled/format.js";
import type { Decoded } from "../decode/decoded.js";
import { asUserCode, refusal, rethrowAsFailure } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { getOwn, isObject, sameJson } from "../json/values.js";
import type { ForeignSchema, KeptOptions, ToolCore, ToolOptions } from "./types.js";

type Rule<Result> = (args: Decoded, settings: CallSettings) => Result;
type Approval = boolean | Rule<boolean | PromiseLike<boolean>>;

/** Gives the list that the function would be called with. */
type ListOf = Rule<unknown[]>;

const brokenRule = (details: string): Error => refusal(`Invalid arguments.${details}`, { code: "invalid_arguments" });

/** Gives what another library's schema makes of the arguments, or throws its objections. */
export async function validate(schema: ForeignSchema, args: unknown): Promise<unknown> {
  const { value, issues } = await asUserCode(() => schema["~standard"].validate(args));
  if (!issues) return value;
  const found = issues.slice(0, 20).map(({ message, path = [] }) => ({
    path: path.map((step) => (isObject(step) ? step.key : step) as string | number),
    expected: message,
    received: "a value that breaks this rule",
  }));
  const lines = found.map(({ path, expected }) => `\n- ${path.join(".") || "arguments"}: ${expected}`);
  throw Object.assign(brokenRule(` Fix these and try again:${lines.join("")}`), { issues: found });
}

/** A rule may well give its objection and not throw it, as `n <= 100 || "too much"` and zod's `safeParse` do. */
const isPass = (verdict: unknown): boolean =>
  isObject(verdict)
    ? verdict.success !== false && !verdict.issues
    : verdict === undefined || (!!verdict && typeof verdict !== "string");

export function toRules(check: ToolOptions["check"], approval: Approval, listOf: ListOf): Core["rules"] {
  return async (args, { context, signal }) => {
    await args.settle?.();
    // A rule may run more than once, so it is given no caller to report to or ask.
    const settings = { context, signal };
    if (check && "~standard" in check) await validate(check, args.declared());
    else if (check) {
      const verdict = await asUserCode(() => check(...listOf(args, settings)));
      if (verdict instanceof Error) rethrowAsFailure(verdict);
      if (!isPass(verdict)) throw brokenRule(" They break a rule of this tool.");
    }
    return (typeof approval === "function" ? await asUserCode(() => approval(args, settings)) : approval) !== false;
  };
}

/** Whether the function would supply a default here. It does not where the path leads through `null`. */
const isAbsent = (args: JsonObject, path: string[]): boolean =>
  path.reduce<unknown>((value, key) => (isObject(value) ? getOwn(value, key) : value), args) === undefined;

/** `inner` is the tool that this one wraps, whose need for approval stands unless the options replace it. */
export function toApprovalRule(
  { v, schema, hints, lateDefaults = [] }: CompiledTool,
  options: KeptOptions,
  listOf: ListOf,
  inner: ToolCore | undefined,
): Approval {
  const given = options.needsApproval;
  if (given === undefined && inner?.needsApproval) {
    const rule = inner.needsApproval;
    const [names, innerNames] = [schema, inner.schema].map(({ parameters }) => Object.keys(parameters.properties));
    // If the outer tool renames parameters, or has a schema of its own that may change them, always ask for approval.
    if (rule === true || !sameJson(names, innerNames) || options.input !== inner.options.input) return true;
    return (args, { context, signal }) => rule(args.shown(), context, signal);
  }
  if (typeof given !== "function") return Boolean(given ?? (hints?.destructive || options.hints?.destructive));
  if (v === 1) return (args, { context }) => given(args.shown(), context);
  return (args, settings) =>
    lateDefaults.some((path) => isAbsent(args.written(), path)) || given(...listOf(args, settings));
}
