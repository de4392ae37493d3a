// A published package of tools may bring its own copy of toolsig 0.1 or 0.2. That copy checks and runs them, through JSON.
import type { AnyTool, JsonRule } from "../call/any-tool.js";
import { perform } from "../call/perform.js";
import type { CallSettings } from "../call/types.js";
import type { Decoded } from "../decode/decoded.js";
import type { JsonObject } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import type { SentType } from "../results/serialise.js";
import type { ToolCore, ToolOptions } from "./types.js";

export interface EarlierCore extends Partial<Omit<ToolCore, "decode">> {
  checkRule?: JsonRule<void>;
  parameterOptions: ToolOptions["parameters"];
  privateFields: SentType["private"];
  check(args: unknown, settings: CallSettings, ...more: unknown[]): JsonObject;
  withDefaults?(args: JsonObject): JsonObject;
  run(args: JsonObject, settings: CallSettings, restorer: undefined, cancel: CallSettings): unknown;
}

export function fromEarlierCopy(core: EarlierCore, tool: AnyTool): ToolCore {
  const { schema, needsApproval, timeoutMs, hints, strict, returns } = tool;
  async function rules(args: Decoded, { context, signal }: CallSettings): Promise<boolean> {
    await core.checkRule?.(args.written(), context, signal);
    const verdict =
      typeof needsApproval === "function" ? needsApproval(args.written(), context, signal) : needsApproval;
    return (await verdict) !== false;
  }
  return {
    ...core,
    schema,
    needsApproval,
    data: { v: 1, schema },
    options: { ...core.options, timeoutMs, hints, strict, parameters: core.parameterOptions },
    result: core.result ?? ({ returns, private: core.privateFields ?? [] } as SentType),
    middleware: core.middleware ?? [],
    rules,
    decode(call, settings, restorer) {
      const json = core.check(call.sent, settings, call.repairs, restorer);
      const written = (): JsonObject => copyJson(json);
      return { ...call, args: { written, shown: () => core.withDefaults?.(json) ?? written() } as Decoded };
    },
    perform(call, settings) {
      const isShown = needsApproval || core.checkRule || call.isShown;
      return perform(call, settings, (running) =>
        core.run(isShown ? call.args.shown() : call.args.written(), running, undefined, running),
      );
    },
  };
}
