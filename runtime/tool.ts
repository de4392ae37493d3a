import { CORE, type Core, coreOf } from "./brands.js";
import { bindArguments } from "./call/bind.js";
import type { ArgumentSource, CompiledTool } from "./compiled.js";
import { parseArguments, toDeclared, toWire } from "./decode/arguments.js";
import { type Node, prepare } from "./decode/node.js";
import type { JsonObject } from "./json-schema.js";
import { portableName } from "./names.js";
import { applyOptions } from "./narrow.js";
import { requireCompiled } from "./require-compiled.js";
import { standardSchema } from "./standard.js";
import type { AnyTool, Tool, ToolOptions } from "./types.js";
import type { PlainObject } from "./values.js";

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

/** Makes a tool of a function and the data that describes it. */
export function createTool<F>(fn: F, compiled: CompiledTool, options: ToolOptions = {}): Tool<F> {
  const data = applyOptions(compiled, options);
  const { schema, hints = {} } = data;
  const needsApproval = options.needsApproval ?? hints.destructive ?? false;
  const timeoutMs = options.timeoutMs;
  if (typeof fn !== "function") throw new TypeError(`The tool "${schema.name}" was given no function.`);

  let node: Node | undefined;
  let sources: ArgumentSource[] | undefined;
  const root = (): Node => {
    node ??= prepare(schema.parameters, data.notes, data.fill ?? []);
    return node;
  };
  const made = function (this: unknown, ...args: unknown[]): unknown {
    return fn.apply(this, args);
  } as unknown as Tool<F>;

  const core: Core = {
    tool: made,
    name: schema.name,
    needsApproval,
    timeoutMs,
    check(args, settings, repairs, dialect) {
      const input = dialect ? dialect.restore(parseArguments(args, settings.limits, repairs)) : (args ?? {});
      return toWire(root(), input, typeof input === "string", settings, repairs, dialect) as JsonObject;
    },
    run(args, settings, signal) {
      const values = toDeclared(root(), args ?? {}, typeof args === "string", settings) as PlainObject;
      sources ??= data.args ?? Object.keys(schema.parameters.properties);
      return fn(...bindArguments(sources, values, settings.context, signal));
    },
  };
  const members = {
    [CORE]: core,
    schema,
    returns: data.returns,
    hints,
    strict: options.strict,
    needsApproval,
    timeoutMs,
  };
  return Object.assign(Object.setPrototypeOf(made, views), members);
}

/**
 * Makes a function callable by a model. The transformer supplies `compiled`: never pass it yourself.
 * @example const getWeather = tool((city: string, days = 1) => forecast(city, days));
 */
// biome-ignore lint/complexity/noBannedTypes: under a bound with a signature, `(page = 1) => …` would infer `any`.
export function tool<F extends Function>(fn: F, options?: ToolOptions, compiled?: CompiledTool): Tool<F> {
  return createTool(fn, requireCompiled(compiled, "tool"), options);
}
