import { type Binder, formFor, prepareBinder } from "../call/bind.js";
import type { CompiledTool, ResultPlace } from "../compiled/format.js";
import { decodeInput, type Form, parseArguments } from "../decode/arguments.js";
import type { Node } from "../decode/node.js";
import { prepare } from "../decode/prepare.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { JsonObject } from "../json/schema.js";
import type { Core, SignalHolder } from "./brands.js";
import type { AnyTool, ApprovalRule, CallSettings, Restorer, ToolOptions } from "./types.js";

type AnyFunction = (...args: unknown[]) => unknown;

/** Checks and runs one tool's calls. Nothing is prepared until the first. */
export class ToolCore implements Core {
  readonly tool: AnyTool;
  readonly name: string;
  readonly needsApproval: boolean | ApprovalRule;
  readonly timeoutMs: number | undefined;
  readonly parameterOptions: ToolOptions["parameters"];
  readonly privateFields: ResultPlace[] | undefined;
  readonly #fn: AnyFunction;
  readonly #data: CompiledTool;
  readonly #form: Form;
  #node: Node | undefined;
  #bind: Binder | undefined;

  constructor(tool: AnyTool, fn: AnyFunction, data: CompiledTool, { parameters }: ToolOptions) {
    this.tool = tool;
    this.name = data.schema.name;
    this.needsApproval = tool.needsApproval;
    this.timeoutMs = tool.timeoutMs;
    this.parameterOptions = parameters;
    this.privateFields = data.private;
    this.#fn = fn;
    this.#data = data;
    this.#form = formFor(data.args);
  }

  #prepare(): Node {
    const { schema, notes, fill = [] } = this.#data;
    this.#node = prepare(schema.parameters, notes, fill);
    return this.#node;
  }

  #decode(args: unknown, form: Form, settings: CallSettings, repairs?: Repair[], restorer?: Restorer): unknown {
    const input = restorer ? restorer.restore(parseArguments(args, settings.limits, repairs)) : (args ?? {});
    const node = this.#node ?? this.#prepare();
    return decodeInput(node, input, typeof input === "string", form, settings, repairs, restorer);
  }

  check(args: unknown, settings: CallSettings, repairs?: Repair[], restorer?: Restorer): JsonObject {
    return this.#decode(args, "wire", settings, repairs, restorer) as JsonObject;
  }

  run(args: unknown, settings: CallSettings, restorer?: Restorer, cancel?: SignalHolder): unknown {
    const values = this.#decode(args, this.#form, settings, undefined, restorer) as unknown[];
    this.#bind ??= prepareBinder(this.#data.args, Object.keys(this.#data.schema.parameters.properties));
    return this.#fn.apply(undefined, this.#bind(values, settings.context, cancel));
  }
}
