import type { CompiledTool } from "../compiled/format.js";
import { requireCompiled } from "../compiled/require.js";
import type { JsonObject } from "../json/schema.js";
import { CORE, type Core, coreOf, isTool } from "./brands.js";
import { ToolCore } from "./core.js";
import { portableName } from "./names.js";
import { applyOptions } from "./narrow.js";
import { standardSchema } from "./standard.js";
import type { AnyTool, Tool, ToolOptions } from "./types.js";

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
    needsApproval: options.needsApproval ?? (inner.needsApproval || undefined),
    timeoutMs: options.timeoutMs ?? inner.timeoutMs,
    parameters: { ...inner.parameterOptions, ...options.parameters },
  };
}

/** Makes a tool of a function and the data that describes it. */
export function createTool<F>(fn: F, compiled: CompiledTool, given: ToolOptions = {}): Tool<F> {
  const inner = isTool(fn) ? coreOf(fn) : undefined;
  const options = inner ? withGuardsOf(inner, given) : given;
  const data = applyOptions(inner ? { private: inner.privateFields, ...compiled } : compiled, options);
  if (typeof fn !== "function") throw new TypeError(`The tool "${data.schema.name}" was given no function.`);
  const forward = function (this: unknown, ...args: unknown[]): unknown {
    return fn.apply(this, args);
  };
  // A tool has its function's type, and so needs that function's own properties too.
  const made = Object.setPrototypeOf(Object.assign(forward, fn), views);
  Object.defineProperty(made, "name", { value: data.schema.name });
  made.schema = data.schema;
  made.returns = data.returns;
  made.hints = data.hints ?? {};
  made.strict = options.strict;
  made.needsApproval = options.needsApproval ?? data.hints?.destructive ?? false;
  made.timeoutMs = options.timeoutMs;
  made[CORE] = new ToolCore(made, fn as () => unknown, data, options);
  return made;
}

/**
 * Makes a function callable by a model. The transformer supplies `compiled`: never pass it yourself.
 * @example const getWeather = tool((city: string, days = 1) => forecast(city, days));
 */
// biome-ignore lint/complexity/noBannedTypes: under a bound with a signature, `(page = 1) => …` would infer `any`.
export function tool<F extends Function>(fn: F, options?: ToolOptions, compiled?: CompiledTool): Tool<F> {
  return createTool(fn, requireCompiled(compiled, "tool"), options);
}
