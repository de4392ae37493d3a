import type { AnyTool } from "../call/any-tool.js";
import { isValid } from "../call/core.js";
import type { Middleware } from "../call/types.js";
import type { Codec } from "../compiled/codec.js";
import type { CompiledTool } from "../compiled/format.js";
import { requireCompiled } from "../compiled/require.js";
import { standardSchema } from "../decode/standard.js";
import type { JsonObject } from "../json/schema.js";
import { CORE, coreOf, isTool } from "./brands.js";
import { checkCall } from "./check-call.js";
import { createCore } from "./core.js";
import { portableName } from "./names.js";
import type { AnyFunction } from "./signature-types.js";
import type {
  CodedTool,
  InputSchema,
  KeptOptions,
  NamedTool,
  Tool,
  ToolCore,
  ToolOptions,
  WithInput,
} from "./types.js";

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
    return standardSchema<JsonObject, JsonObject>(this.schema.parameters, (sent) => {
      const call = checkCall({ get: () => this, schemas: [] }, { name: this.schema.name, arguments: sent }, {});
      if (!isValid(call)) throw call.refusal;
      const written = { name: call.name, arguments: call.args.written() };
      return (call.via?.(written) ?? written).arguments;
    });
  },
};

/** Gives a new function that calls `fn`. A tool has its function's type, and so needs that function's own properties too. */
export function toolFrom(fn: unknown, core: ToolCore): AnyTool {
  const { schema, needsApproval, data, options } = core;
  const tool = function (this: unknown, ...args: unknown[]): unknown {
    return (fn as AnyFunction).apply(this, args);
  };
  Object.assign(tool, fn, {
    schema,
    returns: (core.toModel?.result ?? core.result).returns,
    hints: { ...data.hints, ...options.hints },
    strict: options.strict,
    needsApproval,
    timeoutMs: options.timeoutMs,
    [CORE]: core,
  });
  return Object.defineProperty(Object.setPrototypeOf(tool, views), "name", { value: schema.name });
}

export function withPrefix(tool: AnyTool, prefix: string): AnyTool {
  const schema = { ...tool.schema, name: prefix + tool.schema.name };
  return toolFrom(tool, { ...coreOf(tool), schema, original: undefined });
}

/** The same tool, with middleware inside the first `depth` of its own. */
export function withMiddleware(tool: AnyTool, wrap: Middleware, depth: number): AnyTool {
  const core = coreOf(tool);
  const { original = tool, middleware } = core;
  const layers = [...middleware.slice(0, depth), { wrap, tool: original }, ...middleware.slice(depth)];
  return toolFrom(tool, { ...core, original, middleware: layers });
}

/** Makes a tool of a function and the data that describes it. */
export const createTool = <F>(fn: F, compiled: CompiledTool, options: KeptOptions = {}): Tool<F> =>
  toolFrom(fn, createCore(fn as AnyFunction, compiled, options, isTool(fn) ? coreOf(fn) : undefined)) as Tool<F>;

/**
 * Makes a function callable by a model. The transformer supplies `compiled`: never pass it yourself.
 * @example const getWeather = tool((city: string, days = 1) => forecast(city, days));
 */
// biome-ignore lint/complexity/noBannedTypes: under a bound with a signature, `(page = 1) => …` would infer `any`.
export function tool<F extends Function, Name extends string = never, C extends Codec = never>(
  fn: F,
  // Were a call with `input` to seem to fit here, its function's parameter would stay `any`.
  options?: ToolOptions<F, Name, C> & { input?: undefined },
  compiled?: CompiledTool,
): CodedTool<NamedTool<F, Name>, C>;
/**
 * Makes a function callable by a model, with the arguments of a schema that you already have.
 * @example const search = tool(({ query }) => find(query), { input: z.object({ query: z.string().trim() }) });
 */
export function tool<
  Input,
  Output,
  F extends (input: Output, ...rest: never[]) => unknown,
  Name extends string = never,
  C extends Codec = never,
>(
  fn: F,
  options: ToolOptions<F, Name, C> & { input: InputSchema<Input, Output> },
  compiled?: CompiledTool,
): CodedTool<NamedTool<F, Name>, C> & WithInput<Input>;
export function tool(fn: unknown, options?: object, compiled?: CompiledTool): unknown {
  return createTool(fn, requireCompiled(compiled, "tool"), options);
}
