// A rule is written like the tool's own function. These turn it into a function of a call's checked JSON.
import type { CompiledTool } from "../compiled/format.js";
import { refusal, rethrowAsFailure } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { getOwn, isObject, sameJson } from "../json/values.js";
import type { Core } from "./brands.js";
import type { ToolCore } from "./core.js";
import type { ForeignSchema, JsonRule, ToolOptions } from "./types.js";

const brokenRule = (details: string): Error => refusal(`Invalid arguments.${details}`, { code: "invalid_arguments" });

async function settle<T>(rule: () => T): Promise<Awaited<T>> {
  try {
    return await rule();
  } catch (error) {
    rethrowAsFailure(error);
  }
}

async function validate(schema: ForeignSchema, args: unknown): Promise<void> {
  const { issues } = await settle(() => schema["~standard"].validate(args));
  if (!issues) return;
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

export function toCheckRule(check: NonNullable<ToolOptions["check"]>, core: ToolCore): JsonRule<void> {
  if ("~standard" in check) return (args) => validate(check, core.declared(args));
  return async (args, context, signal) => {
    const verdict = await settle(() => check(...core.listed(args, context, signal)));
    if (verdict instanceof Error) rethrowAsFailure(verdict);
    if (!isPass(verdict)) throw brokenRule(" They break a rule of this tool.");
  };
}

/** Whether the function would supply a default here. It does not where the path leads through `null`. */
const isAbsent = (args: JsonObject, path: string[]): boolean =>
  path.reduce<unknown>((value, key) => (isObject(value) ? getOwn(value, key) : value), args) === undefined;

/** `inner` is the tool that this one wraps, whose need for approval stands unless `given` replaces it. */
export function toApprovalRule(
  given: ToolOptions["needsApproval"],
  core: ToolCore,
  { v, schema, hints, lateDefaults = [] }: CompiledTool,
  inner: Core | undefined,
): Core["needsApproval"] {
  if (given === undefined && inner?.needsApproval) {
    // Its rule reads arguments by its own names, so under any others it cannot waive approval.
    const names = [schema, inner.tool.schema].map(({ parameters }) => Object.keys(parameters.properties));
    return sameJson(names[0], names[1]) ? inner.needsApproval : true;
  }
  if (typeof given !== "function") return Boolean(given ?? (hints?.destructive || core.options.hints?.destructive));
  if (v === 1) return (args, context) => settle(() => given(core.withDefaults(args), context));
  return (args, context, signal) =>
    lateDefaults.some((path) => isAbsent(args, path)) || settle(() => given(...core.listed(args, context, signal)));
}
