// The adapter for any framework that has none of its own.
import { sendToModel } from "../call/answer.js";
import { isValid, type Send } from "../call/core.js";
import { senderOf } from "../call/report.js";
import type { PendingCall } from "../call/types.js";
import type { ToolHints } from "../compiled/format.js";
import { type StandardSchema, standardSchema } from "../decode/standard.js";
import type { Json, JsonObject, JsonSchema, ParametersSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { COMMON_STRICT } from "../lowering/dialects/portable.js";
import type { OfferedTool } from "../providers/offer.js";
import { type Answer, convertedAnswer, flaggedText } from "../results/answer.js";
import type { ContentBlock } from "../results/blocks.js";
import { toJson } from "../results/serialise.js";
import { coreOf } from "../tools/brands.js";
import type { Toolset } from "../tools/toolset-types.js";
import { asCalled } from "./as-written.js";
import { batches } from "./batches.js";
import { bridge, type FrameworkCall, type FrameworkOptions } from "./bridge.js";
import { isPause } from "./pause.js";
import { heldBack, keepsOrder, oneQueue } from "./turns.js";

/** What a framework knows of one call. A `context` function is given this. */
export interface AdaptedCall<C = unknown> {
  /** The id that the model gave the call. An approval is tied to it. */
  id?: string | undefined;
  signal?: AbortSignal | undefined;
  /** Used where `adapt` has no `context` option. */
  context?: C | undefined;
  /** What `needsApproval` gave for this call, once the user has approved it. */
  approved?: PendingCall | undefined;
}

/** How a call ended. Nothing in it is more than a model may be sent. */
export interface AdaptedResult {
  /** The result, or after "Error: ", why there is none. */
  text: string;
  /** The result as JSON, or the preview of a paged one. A failure has none. */
  value: Json | undefined;
  /** The result's text, pictures and other parts. */
  parts: readonly ContentBlock[];
  isError: boolean;
}

/** One tool, in a form that any framework can take. */
export interface AdaptedTool<C = unknown> {
  readonly name: string;
  /** Empty if the tool has none. */
  readonly description: string;
  readonly jsonSchema: ParametersSchema;
  /** For a framework that takes a Standard Schema. What it gives can be passed to `run`. */
  readonly input: StandardSchema<JsonObject>;
  /** The schema of a result's `value`. */
  readonly returns: JsonSchema | undefined;
  readonly hints: ToolHints;
  /** Whether `jsonSchema` is written for strict mode. */
  readonly strict: boolean;
  /** Whether some calls need approval, for a framework that asks about all of a tool's calls or none. */
  readonly mayNeedApproval: boolean;
  /** Gives the call to show to the user, or `undefined` if there is nothing to ask. */
  needsApproval(args: unknown, call?: AdaptedCall<C>): Promise<PendingCall | undefined>;
  /** Checks the arguments, which are JSON text or an object, and runs the tool. It rejects only for a pause. */
  run(args: unknown, call?: AdaptedCall<C>): Promise<AdaptedResult>;
}

/** The options of `adapt`. */
export type AdaptOptions<C = unknown, Own = C, Fields = unknown> = FrameworkOptions<C, AdaptedCall<Own>, Fields> & {
  /** Picks out the exceptions with which a framework pauses. Those of LangGraph and Genkit are known. */
  isPause?: ((error: unknown) => boolean) | undefined;
};

type Ended = Answer & { value?: Json };

/** The text and the value come from one conversion, and a problem with them is reported once. */
const sendWithValue: Send<Promise<Ended>> = async (outcome, call, settings) => {
  if (!outcome.ok || !call.core) return sendToModel(outcome, call, settings);
  const { toModel = { convert: (value: unknown) => value, result: call.core.result } } = call.core;
  let converted: { value: unknown } | undefined;
  async function convert(value: unknown): Promise<unknown> {
    converted = { value: await toModel.convert(value) };
    return converted.value;
  }
  const answer = await convertedAnswer(() => outcome.value, { ...toModel, convert }, senderOf(call, settings));
  const value = converted && toJson(converted.value, toModel.result, { limits: settings.limits, report() {} });
  return { ...answer, ...(converted && { value: value as Json }) };
};

/**
 * Gives the tools in a form that any framework can take, with their checks, approvals, order and cut results.
 * @example for (const each of adapt(tools)) agent.add(each.name, each.jsonSchema, async (args) => (await each.run(args)).text)
 */
export function adapt<C, Own = C, Fields = unknown>(
  toolset: Toolset<C>,
  options: AdaptOptions<C, Own, Fields> = {},
): (AdaptedTool<Own> & Partial<Fields>)[] {
  const send: typeof sendWithValue = (outcome, ...others) => {
    if (!outcome.ok && (isPause(outcome.error) || options.isPause?.(outcome.error))) throw outcome.error;
    return sendWithValue(outcome, ...others);
  };
  const calls = bridge(toolset, { strictDialect: COMMON_STRICT, requiresDefaults: options.asWritten, send }, options);
  const reading = options.asWritten ? "as written" : "repaired";
  const placeOf = batches();
  const queued = oneQueue<Ended>(options.concurrency);

  /** A batch may hold several users' calls, whom only a `context` function tells apart. A repeat has to be the same user's. */
  async function contextFor(data: AdaptedCall<Own>): Promise<unknown> {
    if (!data.id || typeof options.context !== "function") return data.context;
    try {
      return await (options.context as (data: unknown) => unknown)(data);
    } catch {
      // The function is called again when the call runs, and its failure is reported then.
      return Symbol();
    }
  }

  function toAdapted({ tool, definition, strict, restore }: OfferedTool): AdaptedTool<Own> {
    const { name, description = "", parameters } = definition;

    function receive(args: unknown, data: AdaptedCall<Own>): FrameworkCall {
      const { id, context, signal, approved } = data;
      return { ...calls.check({ name, id, arguments: args }, reading), data, context, signal, approved };
    }

    function validate(sent: unknown): JsonObject {
      const call = calls.check({ name, arguments: sent }, reading);
      if (!isValid(call)) throw call.refusal;
      // `run` takes arguments in the form that the model was shown, so a rewritten form has to stay as it is.
      return restore ? (sent as JsonObject) : asCalled(call, call.args.shown());
    }

    return {
      name,
      description,
      jsonSchema: copyJson(parameters),
      input: standardSchema(parameters, validate),
      returns: coreOf(tool).pager ? undefined : copyJson(tool.returns),
      hints: tool.hints,
      strict,
      mayNeedApproval: !!tool.needsApproval && !options.approve,
      async needsApproval(args, data = {}) {
        const { place, gathered } = placeOf.question(args, data);
        const pending = gathered.then(() => (options.approve ? undefined : calls.pending(receive(args, data))));
        place.isComing = pending.then((call) => !call);
        return pending;
      },
      async run(args, data = {}) {
        const { place, gathered, lineup, turn } = placeOf.run(args, data);
        const call = { ...receive(args, data), context: await contextFor(data), turn, isTurnUnique: true };
        // With no limit, no call waits for another, so it does not matter which batch is whose.
        if (options.concurrency !== Infinity) await gathered;
        const mayRun = (await lineup.isClearFor(place)) || !keepsOrder(options);
        const running = queued(mayRun ? call : heldBack(call), calls.run);
        place.leave();
        const answer = await running;
        const text = flaggedText(answer);
        const value = answer.isPreview && !answer.failed ? text : answer.value;
        return { text, value, parts: answer.parts ?? [{ type: "text", text }], isError: answer.failed };
      },
      ...options.fields?.(tool),
    };
  }

  return calls.tools.map(toAdapted) as (AdaptedTool<Own> & Partial<Fields>)[];
}
