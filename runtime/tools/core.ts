import { type Binder, formFor, prepareBinder } from "../call/bind.js";
import type { CallSettings } from "../call/types.js";
import type { CompiledTool } from "../compiled/format.js";
import { decodeInput, type Form, parseArguments } from "../decode/arguments.js";
import type { Node } from "../decode/node.js";
import { prepare } from "../decode/prepare.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { Restorer } from "../decode/restorer.js";
import { UNLIMITED } from "../errors/limits.js";
import { rethrowAsFailure } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import type { Core, SignalHolder } from "./brands.js";
import type { AnyFunction } from "./signature-types.js";
import type { AnyTool, ToolOptions } from "./types.js";

/** Arguments that have been checked once are within the caller's own limits, which may be above the usual ones. */
const CHECKED = { limits: UNLIMITED };

/** Decodes one tool's arguments, and calls its function. Nothing is prepared until the first call. */
export class ToolCore implements Core {
  readonly tool: AnyTool;
  readonly name: string;
  readonly data: CompiledTool;
  checkRule: Core["checkRule"];
  needsApproval: Core["needsApproval"] = false;
  readonly options: ToolOptions;
  readonly timeoutMs: number | undefined;
  readonly parameterOptions: ToolOptions["parameters"];
  result: Core["result"];
  yields: Core["yields"];
  toModel: Core["toModel"];
  middleware: Core["middleware"];
  readonly #fn: AnyFunction;
  readonly #form: Form;
  #node: Node | undefined;
  /** These two also supply the defaults that the function's own initialisers would: as declared, and as JSON. */
  #filledNode: Node | undefined;
  #filledJsonNode: Node | undefined;
  #binder: Binder | undefined;

  constructor(tool: AnyTool, fn: AnyFunction, data: CompiledTool, options: ToolOptions) {
    this.tool = tool;
    this.name = data.schema.name;
    this.options = options;
    this.timeoutMs = options.timeoutMs;
    this.parameterOptions = options.parameters;
    this.result = data.v === 1 ? { ...data, private: data.private ?? [] } : data;
    this.yields = data.yields === true ? data : data.yields;
    this.toModel = options.toModel && { convert: options.toModel, result: data.toModel ?? {} };
    this.#fn = fn;
    this.data = data;
    this.#form = formFor(data.args);
  }

  #decode(args: unknown, form: Form, settings: CallSettings, repairs?: Repair[], restorer?: Restorer): unknown {
    const input = restorer ? restorer.restore(parseArguments(args, settings.limits, repairs)) : (args ?? {});
    this.#node ??= prepare(this.data.schema.parameters, this.data.notes, this.data.fill ?? []);
    return decodeInput(this.#node, input, typeof input === "string", form, settings, repairs, restorer);
  }

  #bind(values: unknown, settings: CallSettings, cancel: SignalHolder | undefined): unknown[] {
    this.#binder ??= prepareBinder(this.data.args, Object.keys(this.data.schema.parameters.properties));
    return this.#binder(values as unknown[], settings, cancel);
  }

  check(args: unknown, settings: CallSettings, repairs?: Repair[], restorer?: Restorer): JsonObject {
    return this.#decode(args, "wire", settings, repairs, restorer) as JsonObject;
  }

  run(args: unknown, settings: CallSettings, restorer?: Restorer, cancel?: SignalHolder): unknown {
    const values = this.#bind(this.#decode(args, this.#form, settings, undefined, restorer), settings, cancel);
    try {
      const value = this.#fn.apply(undefined, values) as PromiseLike<unknown> | undefined;
      return typeof value?.then === "function" ? Promise.resolve(value).catch(rethrowAsFailure) : value;
    } catch (error) {
      rethrowAsFailure(error);
    }
  }

  withDefaults(args: JsonObject): JsonObject {
    // Without the other notes, no value is turned into a date or an enum member. Its text has been looked at already.
    this.#filledJsonNode ??= prepare(this.data.schema.parameters, { takesGarbled: true });
    return decodeInput(this.#filledJsonNode, args, false, "declared", CHECKED) as JsonObject;
  }

  /** Checked arguments as one object, with their defaults, dates and enum members. */
  declared(args: JsonObject, form: Form = "declared"): unknown {
    this.#filledNode ??= prepare(this.data.schema.parameters, this.data.notes);
    return decodeInput(this.#filledNode, args, false, form, CHECKED);
  }

  /** The same as the list that the function is called with. */
  listed(args: JsonObject, context: unknown, signal: AbortSignal | undefined): unknown[] {
    return this.#bind(this.declared(args, this.#form), { context }, { signal });
  }
}
