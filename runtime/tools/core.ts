// Makes a tool's working part from its function, its compiled data and its options.
import { perform } from "../call/perform.js";
import type { CallSettings } from "../call/types.js";
import { requireCodecs } from "../compiled/codec.js";
import type { CompiledResult, CompiledTool } from "../compiled/format.js";
import { type DecodeSettings, decodeInput } from "../decode/arguments.js";
import type { Decoded } from "../decode/decoded.js";
import { prepare } from "../decode/prepare.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { Restorer } from "../decode/restorer.js";
import type { Node } from "../decode/types.js";
import { UNLIMITED } from "../errors/limits.js";
import type { PlainObject } from "../json/values.js";
import type { SentType } from "../results/serialise.js";
import { bind } from "./bind.js";
import { throughInput, withInput } from "./input.js";
import { applyOptions } from "./narrow.js";
import { toApprovalRule, toRules } from "./rules.js";
import type { AnyFunction } from "./signature-types.js";
import type { KeptOptions, ToolCore } from "./types.js";

/** Wrapping a tool again, as to rename it, must not lift its restrictions. */
const withGuardsOf = ({ options: inner }: ToolCore, options: KeptOptions): KeptOptions => ({
  ...options,
  input: options.input ?? inner.input,
  check: options.check ?? inner.check,
  hints: { ...inner.hints, ...options.hints },
  timeoutMs: options.timeoutMs ?? inner.timeoutMs,
  parameters: { ...inner.parameters, ...options.parameters },
});

const saysNothing = ({ returns = {}, resultTypes }: CompiledResult): boolean =>
  !(resultTypes || returns.type || returns.anyOf || returns.$ref);

/** A cast that widens a wrapped tool's type must not undo its cut, nor may codecs that the compiler could not see be lost. */
function resultTypeOf(data: CompiledTool & SentType, inner: SentType | undefined): SentType {
  if (data.v !== 1) return inner && (saysNothing(data) || (inner.codecList && !data.codecs)) ? inner : data;
  return inner && !(data.private && inner.private) ? inner : { ...data, private: data.private ?? [] };
}

/** `inner` is the core of `fn`, where that is a tool already. Nothing is prepared until the first call. */
export function createCore(fn: AnyFunction, compiled: CompiledTool, given: KeptOptions, inner?: ToolCore): ToolCore {
  const options = inner ? withGuardsOf(inner, given) : given;
  const { input } = options;
  const described = withInput(compiled, input);
  const codecs = requireCodecs(
    given.codecs ?? (compiled.codecs ? (inner?.data as SentType | undefined)?.codecList : []),
    compiled.codecs,
  );
  const coded = <Type extends SentType | undefined>(type: Type): Type =>
    type && compiled.codecs ? { ...type, codecList: codecs } : type;
  const data = coded(applyOptions(described, options));
  const { schema } = data;
  if (typeof fn !== "function") throw new TypeError(`The tool "${schema.name}" was given no function.`);
  if (options.toModel && !data.toModel && !saysNothing(data))
    throw new TypeError(
      `The toModel of "${schema.name}" has no known return type. Write it in the tool() call, as (value) => convert(value).`,
    );

  let prepared: Node | undefined;
  const node = (): Node => (prepared ??= prepare(schema.parameters, data.notes, codecs));
  const listOf = (args: Decoded, settings: CallSettings, fill?: string[]): unknown[] =>
    bind(data, args.declared(fill) as PlainObject, settings);
  const approval = toApprovalRule(data, options, listOf, inner);
  const rules = input || options.check || approval ? toRules(options.check, approval, listOf) : undefined;
  function read(sent: unknown, settings: DecodeSettings, repairs?: Repair[], restorer?: Restorer): Decoded {
    const args = decodeInput(node(), sent ?? {}, typeof sent === "string", settings, repairs, restorer);
    return input ? throughInput(input, described.schema.parameters, args) : args;
  }

  return {
    schema,
    data,
    options,
    result: resultTypeOf(data, inner?.result),
    yields: (data.yields === true ? data : coded(data.yields)) ?? inner?.yields,
    toModel: options.toModel ? { convert: options.toModel, result: coded(data.toModel) ?? {} } : inner?.toModel,
    middleware: inner?.middleware ?? [],
    rules,
    needsApproval:
      typeof approval === "boolean"
        ? approval
        : (json, context, signal) => {
            const args = read(json, { limits: UNLIMITED });
            const judge = (): boolean | PromiseLike<boolean> => approval(args, { context, signal });
            return args.settle?.().then(judge) ?? judge();
          },
    decode: (call, settings, restorer) => ({ ...call, args: read(call.sent, settings, call.repairs, restorer) }),
    perform(call, settings) {
      // The defaults that someone saw are passed, since a method's override may have others.
      const fill = rules || call.isShown ? undefined : (data.fill ?? []);
      return perform(call, settings, (running) => fn.apply(undefined, listOf(call.args, running, fill)));
    },
  };
}
