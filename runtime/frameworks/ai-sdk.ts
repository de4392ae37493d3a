import { sendToModel } from "../call/answer.js";
import { isValid, type Send } from "../call/core.js";
import { senderOf } from "../call/report.js";
import type { CallSettings } from "../call/types.js";
import type { CompiledResult } from "../compiled/format.js";
import type { Json } from "../json/schema.js";
import { isObject } from "../json/values.js";
import { COMMON_STRICT } from "../lowering/dialects/portable.js";
import { examplesOf, type OfferedTool } from "../providers/offer.js";
import { type Answer, convertedAnswer } from "../results/answer.js";
import { contentOf } from "../results/content.js";
import { coreOf } from "../tools/brands.js";
import type { Toolset } from "../tools/toolset-types.js";
import { followCalls, versionOf } from "./ai-sdk/calls.js";
import { checkTypedNames } from "./ai-sdk/names.js";
import { answerFor, isSdkResult, storedSchemaOf, toModelOutput, toOutput, withPreliminaries } from "./ai-sdk/output.js";
import { sdkSchema, shownInCodeMode, UNREPORTED } from "./ai-sdk/schema.js";
import type { AiSdkCall, AiSdkFields, AiSdkTool, AiSdkTools, ModelOutput } from "./ai-sdk/types.js";
import { asCalled } from "./as-written.js";
import { bridge, type FrameworkCall, type FrameworkOptions } from "./bridge.js";

/** How a call ended. What the model is told of a success is made from `output` later, unless it is `converted` or paged. */
type Ended = Answer & { output?: Json; converted?: Answer | undefined };

const sendToSdk: Send<Ended | Promise<Ended>, FrameworkCall> = (outcome, call, settings) => {
  const { core, tool } = call;
  if (!outcome.ok || !core || !tool) return sendToModel(outcome, call, settings);
  const sender = senderOf(call, settings);
  const output = toOutput(outcome.value, core.result, sender, versionOf(call.data as AiSdkCall) === 6);
  if (core.toModel)
    return convertedAnswer(() => outcome.value, core.toModel, sender).then((it) => ({ ...it, output, converted: it }));
  // A large result is stored now, since `toModelOutput` has no context that could name its owner.
  if (core.pager) return Promise.resolve(answerFor(output, coreOf(tool), settings)).then((it) => ({ ...it, output }));
  return { failed: false, text: "", isJson: false, output };
};

/**
 * Gives the `tools` of the AI SDK's `generateText`, `streamText` and agents. Without a `context` option, each tool gets
 * its entry in `toolsContext`.
 * @example await generateText({ model, prompt, tools: toAiSdk(tools), stopWhen: isStepCount(5) })
 */
export function toAiSdk<C, T>(
  toolset: Toolset<C, T>,
  options: FrameworkOptions<C, AiSdkCall, AiSdkFields> & { context: unknown },
): AiSdkTools<T>;
export function toAiSdk<C, T>(
  toolset: Toolset<C, T>,
  options?: FrameworkOptions<C, AiSdkCall, AiSdkFields>,
): AiSdkTools<T, C>;
export function toAiSdk(
  toolset: Toolset<never>,
  options: FrameworkOptions<unknown, AiSdkCall, AiSdkFields> = {},
): Record<string, AiSdkTool> {
  const calls = bridge(
    toolset,
    { strictDialect: COMMON_STRICT, requiresDefaults: options.asWritten, send: sendToSdk },
    options,
  );
  checkTypedNames(toolset);
  const steps = followCalls(calls, options);
  /** What `toModel` or paging made of the function's own value, by the call's input. */
  const conversions = new WeakMap<object, Answer>();
  let hasMetVersion6 = false;

  function toSdkTool(offered: OfferedTool): AiSdkTool {
    const { tool, definition, strict } = offered;
    const { description } = definition;
    const core = coreOf(tool);
    const examples = examplesOf(offered);

    function inputOf(sent: unknown): unknown {
      const call = calls.check({ name: definition.name, arguments: sent });
      return isValid(call) ? asCalled(call, call.args.shown()) : undefined;
    }

    async function run(input: unknown, data: AiSdkCall, onOutput?: (output: Json) => void): Promise<Json> {
      hasMetVersion6 ||= versionOf(data) === 6;
      const call = steps.toRun(offered, input, data);
      const stored = (value: unknown, type: CompiledResult = core.result): Json =>
        toOutput(value, type, senderOf(call, options), hasMetVersion6);
      const onYield = onOutput && ((value: unknown) => onOutput(stored(value, core.yields)));
      const ended = await calls.run({ ...call, onYield });
      const { error, output = null, converted } = ended;
      if (error) throw shownInCodeMode(error);
      if (converted || call.core?.pager) conversions.set(Object(input), ended);
      // `call_tool` stores the converted output, because it cannot convert it later.
      return converted && core.hidesTools
        ? stored(converted.parts ? contentOf(converted.parts) : converted.text)
        : output;
    }

    /** What the model is told of an output from a stored history. A large one gets the preview that it had. */
    function recall(input: unknown, output: unknown): Answer | Promise<Answer> {
      const write = (settings: CallSettings): Answer | Promise<Answer> => answerFor(output, core, settings);
      // Whether a call of `call_tool` was paged depends on the tool that it named.
      const named = core.hidesTools && calls.check({ name: definition.name, arguments: input }, "own");
      const call = named?.core ? named : { name: definition.name, tool, core };
      return call.core?.pager?.page(write, call, options, true) ?? write(options);
    }

    return {
      inputSchema: Object.assign(
        sdkSchema(definition.parameters, (sent) => steps.check(offered, sent)),
        { [UNREPORTED]: inputOf },
      ),
      outputSchema: sdkSchema(storedSchemaOf(core)),
      strict,
      // Cloudflare's code mode passes nothing but the input.
      execute: (input, data = { toolCallId: "", messages: [] }) =>
        core.yields ? withPreliminaries((onOutput) => run(input, data, onOutput)) : run(input, data),
      toModelOutput(result) {
        const { input, output } = isSdkResult(result) ? result : { input: undefined, output: result };
        const answer = conversions.get(Object(input)) ?? recall(input, output);
        const isOld = hasMetVersion6 || (isObject(output) && output.isVersion6 === true);
        const send = (it: Answer): ModelOutput => toModelOutput(it, isOld, isSdkResult(result));
        return answer instanceof Promise ? answer.then(send) : send(answer);
      },
      // These come last, since V8 is slow to add a key after a spread.
      ...(description && { description }),
      ...(tool.hints.title && { metadata: { title: tool.hints.title } }),
      ...(examples.length > 0 && { inputExamples: examples.map((input) => ({ input })) }),
      // Version 7 deprecates this for `toolApproval`. Only the caller can set that, and approval must not depend on it.
      ...(tool.needsApproval &&
        !options.approve && { needsApproval: (input, data) => steps.needsApproval(offered, input, data) }),
      ...options.fields?.(tool),
    };
  }

  return Object.fromEntries(calls.tools.map((offered) => [offered.definition.name, toSdkTool(offered)]));
}
