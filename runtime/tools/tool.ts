import type { CompiledResult, CompiledTool } from "../compiled/format.js";
import { requireCompiled } from "../compiled/require.js";
import type { JsonObject } from "../json/schema.js";
import { CORE, type Core, coreOf, isTool } from "./brands.js";
import { ToolCore } from "./core.js";
import { portableName } from "./names.js";
import { applyOptions } from "./narrow.js";
import { toApprovalRule, toCheckRule } from "./rules.js";
import { standardSchema } from "./standard.js";
import type { AnyFunction, AnyTool, Tool, ToolOptions } from "./types.js";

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
    timeoutMs: options.timeoutMs ?? inner.timeoutMs,
    parameters: { ...inner.parameterOptions, ...options.parameters },
  };
}

const saysNothing = ({ returns = {}, resultTypes }: CompiledResult): boolean =>
  !(resultTypes || returns.type || returns.anyOf || returns.$ref);

/** Gives a function that calls `fn`, with the members that every tool has. */
export function dress<F>(fn: F & object, members: Omit<AnyTool, keyof typeof views>): Tool<F> & { [CORE]: Core } {
  const forward = function (this: unknown, ...args: unknown[]): unknown {
    return (fn as AnyFunction).apply(this, args);
  };
  // A tool has its function's type, and so needs that function's own properties too.
  const made = Object.assign(Object.setPrototypeOf(Object.assign(forward, fn), views), members);
  return Object.defineProperty(made, "name", { value: members.schema.name });
}

/** Makes a tool of a function and the data that describes it. */
export function createTool<F>(fn: F, compiled: CompiledTool, given: ToolOptions = {}): Tool<F> {
  const inner = isTool(fn) ? coreOf(fn) : undefined;
  const options = inner ? withGuardsOf(inner, given) : given;
  const data = applyOptions(compiled, options);
  const { schema, returns, hints = {} } = data;
  if (typeof fn !== "function") throw new TypeError(`The tool "${schema.name}" was given no function.`);
  const { strict, timeoutMs } = options;
  const made = dress(fn, { schema, returns, hints, strict, timeoutMs, needsApproval: false });
  const core = new ToolCore(made, fn as AnyFunction, data, options);
  core.checkRule = options.check && toCheckRule(options.check, core);
  core.needsApproval = toApprovalRule(options.needsApproval, core, data, inner);
  // A cast that widens the function's type must not undo the cut.
  if (inner && (data.v === 1 || saysNothing(data))) {
    core.result = inner.result;
    core.privateFields ??= inner.privateFields;
  }
  return Object.assign(made, {
    [CORE]: core,
    needsApproval: core.needsApproval,
    returns: core.result?.returns ?? returns,
  });
}

/**
 * Makes a function callable by a model. The transformer supplies `compiled`: never pass it yourself.
 * @example const getWeather = tool((city: string, days = 1) => forecast(city, days));
 */
// biome-ignore lint/complexity/noBannedTypes: under a bound with a signature, `(page = 1) => …` would infer `any`.
export function tool<F extends Function>(fn: F, options?: ToolOptions<F>, compiled?: CompiledTool): Tool<F> {
  return createTool(fn, requireCompiled(compiled, "tool"), options as ToolOptions);
}
