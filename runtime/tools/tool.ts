import { portableName } from "../call/names.js";
import type { Middleware } from "../call/types.js";
import type { CompiledResult, CompiledTool } from "../compiled/format.js";
import { requireCompiled } from "../compiled/require.js";
import { standardSchema } from "../decode/standard.js";
import type { JsonObject } from "../json/schema.js";
import { CORE, type Core, coreOf, isTool } from "./brands.js";
import { ToolCore } from "./core.js";
import { applyOptions } from "./narrow.js";
import { toApprovalRule, toCheckRule } from "./rules.js";
import type { AnyFunction } from "./signature-types.js";
import type { AnyTool, NamedTool, Tool, ToolOptions } from "./types.js";

/** Shared by all tools, so that making one costs next to nothing. */
const views: Pick<AnyTool, "openai" | "gorilla" | "input"> & ThisType<AnyTool> & { __proto__: unknown } = {
  __proto__: Function.prototype,
  get openai() {
    const { schema } = this;
    const name = portableName(schema.name);
    return { type: "function" as const, function: name === schema.name ? schema : { ...schema, name } };
  },
  get gorilla() {
    return { api_call: this.schema.name, ...this.schema };
  },
  get input() {
    return standardSchema<JsonObject, JsonObject>(this.schema.parameters, (args) => coreOf(this).check(args, {}));
  },
};

/** Wrapping a tool again, as to rename it, must not lift its restrictions. */
function withGuardsOf(inner: Core, options: ToolOptions): ToolOptions {
  return {
    ...options,
    check: options.check ?? inner.options?.check,
    hints: { ...inner.options?.hints, ...options.hints },
    timeoutMs: options.timeoutMs ?? inner.timeoutMs,
    parameters: { ...inner.parameterOptions, ...options.parameters },
  };
}

const saysNothing = ({ returns = {}, resultTypes }: CompiledResult): boolean =>
  !(resultTypes || returns.type || returns.anyOf || returns.$ref);

/** Gives a new function that calls `fn`. A tool has its function's type, and so needs that function's own properties too. */
function forwarding(
  fn: AnyFunction,
  name: string,
): { -readonly [Key in keyof AnyTool]: AnyTool[Key] } & { [CORE]: Core } {
  const forward = function (this: unknown, ...args: unknown[]): unknown {
    return fn.apply(this, args);
  };
  return Object.defineProperty(Object.setPrototypeOf(Object.assign(forward, fn), views), "name", { value: name });
}

function copyTool(source: AnyTool, name: string, changes: Partial<Core>): AnyTool {
  const core = coreOf(source);
  const tool = forwarding(source as AnyTool & AnyFunction, name);
  tool.schema = { ...source.schema, name };
  const [check, run, withDefaults] = [core.check.bind(core), core.run.bind(core), core.withDefaults?.bind(core)];
  tool[CORE] = { ...core, tool, name, check, run, withDefaults, ...changes };
  return tool;
}

export const withPrefix = (tool: AnyTool, prefix: string): AnyTool =>
  copyTool(tool, prefix + tool.schema.name, { original: undefined });

/** The same tool, with middleware inside the first `depth` of its own. */
export function withMiddleware(tool: AnyTool, wrap: Middleware, depth: number): AnyTool {
  const { name, original = tool, middleware = [] } = coreOf(tool);
  const layers = [...middleware.slice(0, depth), { wrap, tool: original }, ...middleware.slice(depth)];
  return copyTool(tool, name, { original, middleware: layers });
}

/** Makes a tool of a function and the data that describes it. */
export function createTool<F>(fn: F, compiled: CompiledTool, given: ToolOptions = {}): Tool<F> {
  const inner = isTool(fn) ? coreOf(fn) : undefined;
  const options = inner ? withGuardsOf(inner, given) : given;
  const data = applyOptions(compiled, options);
  if (typeof fn !== "function") throw new TypeError(`The tool "${data.schema.name}" was given no function.`);
  if (options.toModel && !data.toModel && !saysNothing(data))
    throw new TypeError(
      `The toModel of "${data.schema.name}" has no known return type. Write it in the tool() call, as (value) => convert(value).`,
    );
  const made = forwarding(fn as AnyFunction, data.schema.name);
  made.schema = data.schema;
  const core = new ToolCore(made, fn as AnyFunction, data, options);
  core.checkRule = options.check && toCheckRule(options.check, core);
  core.needsApproval = toApprovalRule(options.needsApproval, core, data, inner);
  if (inner) {
    core.middleware = inner.middleware;
    core.toModel ??= inner.toModel;
    core.yields ??= inner.yields;
    // A cast that widens the function's type must not undo the cut.
    if (data.v === 1 ? !(data.private && inner.result.private) : saysNothing(data)) core.result = inner.result;
  }
  made.returns = (core.toModel?.result ?? core.result).returns;
  made.hints = { ...data.hints, ...options.hints };
  made.strict = options.strict;
  made.needsApproval = core.needsApproval;
  made.timeoutMs = options.timeoutMs;
  made[CORE] = core;
  return made as Tool<F> & typeof made;
}

/**
 * Makes a function callable by a model. The transformer supplies `compiled`: never pass it yourself.
 * @example const getWeather = tool((city: string, days = 1) => forecast(city, days));
 */
// biome-ignore lint/complexity/noBannedTypes: under a bound with a signature, `(page = 1) => …` would infer `any`.
export function tool<F extends Function, Name extends string = never>(
  fn: F,
  options?: ToolOptions<F, Name>,
  compiled?: CompiledTool,
): NamedTool<F, Name> {
  return createTool(fn, requireCompiled(compiled, "tool"), options as ToolOptions) as NamedTool<F, Name>;
}
