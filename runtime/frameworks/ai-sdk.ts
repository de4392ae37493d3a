// The SDK takes a call through four members of a tool: `inputSchema`, `needsApproval`, `execute` and `toModelOutput`.
// Its own hooks all come after the first, and so see the arguments as they will run.
import { sendToModel } from "../call/answer.js";
import type { Send } from "../call/run.js";
import type { Repair } from "../decode/repair-kinds.js";
import { ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import type { Json } from "../json/schema.js";
import { isObject } from "../json/values.js";
import { PORTABLE_STRICT } from "../providers/dialects/portable.js";
import type { OfferedTool } from "../providers/offer.js";
import type { Answer } from "../results/answer.js";
import { coreOf } from "../tools/brands.js";
import type { Toolset } from "../tools/types.js";
import { checkTypedNames } from "./ai-sdk-names.js";
import { answerFor, isSdkResult, outputSchemaOf, toModelOutput, toOutput } from "./ai-sdk-output.js";
import { sdkSchema, shownInCodeMode } from "./ai-sdk-schema.js";
import { withPreliminaries } from "./ai-sdk-stream.js";
import type { AiSdkCall, AiSdkFields, AiSdkTool, AiSdkTools } from "./ai-sdk-types.js";
import { bridge, type FrameworkCall } from "./bridge.js";
import { examplesOf } from "./examples.js";
import type { FrameworkArgument, FrameworkOptions } from "./options.js";
import { heldBack } from "./turns.js";

/** What is known of a call so far. The SDK passes one `input` object to every step, so this is kept under that. */
interface Progress {
  repairs: Repair[];
  /** Rises with each call that is checked, which the SDK does in the model's order. */
  position: number;
  isWaived?: boolean;
  /** What `toModel` made of the function's own value. */
  converted?: Answer;
}

const isVersion6 = (data: unknown): boolean => isObject(data) && "experimental_context" in data;

const sendToSdk: Send<Promise<Answer & { output?: Json }>> = async (outcome, core, call: FrameworkCall, settings) => {
  if (!outcome.ok || !core) return sendToModel(outcome, core, call, settings);
  const output = toOutput(outcome.value, core.result, { core, call, settings }, isVersion6(call.data));
  const answer = core.toModel
    ? await sendToModel(outcome, core, call, settings)
    : { failed: false, text: "", isJson: false };
  return { ...answer, output };
};

/** Whether the history ends with the answer to a request to approve this call. */
function isResumed({ messages, toolCallId }: AiSdkCall): boolean {
  const partsOf = (message: unknown): Record<string, unknown>[] =>
    isObject(message) && Array.isArray(message.content) ? message.content : [];
  const approved = partsOf(messages?.at(-1)).filter(({ approved }) => approved === true);
  const isAnswered = (part: Record<string, unknown>): boolean =>
    part.toolCallId === toolCallId && approved.some(({ approvalId }) => approvalId === part.approvalId);
  return approved.length > 0 && messages.flatMap(partsOf).some(isAnswered);
}

/**
 * Gives the `tools` of the AI SDK's `generateText`, `streamText` and agents.
 * @example await generateText({ model, prompt, tools: toAiSdk(tools), stopWhen: isStepCount(5) })
 */
export function toAiSdk<C, T>(
  toolset: Toolset<C, T>,
  ...options: FrameworkArgument<C, AiSdkCall, AiSdkFields>
): AiSdkTools<T>;
export function toAiSdk(
  toolset: Toolset<never>,
  options: FrameworkOptions<unknown, AiSdkCall, AiSdkFields> = {},
): Record<string, AiSdkTool> {
  const calls = bridge(toolset, PORTABLE_STRICT, sendToSdk, options);
  checkTypedNames(toolset);
  const isOrdered = (options.concurrency ?? 1) <= 1;
  const progress = new WeakMap<object, Progress>();
  /** For each step, by its messages, the first call that waits for approval. */
  const waiting = new WeakMap<object, Progress>();
  let checkedCalls = 0;
  let hasMetVersion6 = false;

  /** An input that comes from stored history was checked by another request. */
  const progressOf = (input: unknown): Progress =>
    entryOf(progress, Object(input), () => ({ repairs: [], position: 0 }));

  function adapt(offered: OfferedTool): AiSdkTool {
    const { tool, definition, strict } = offered;
    const { name, description } = definition;
    const core = coreOf(tool);

    const callOf = (input: unknown, data: AiSdkCall): FrameworkCall => ({
      name,
      id: data.toolCallId,
      arguments: input,
      repairs: progress.get(Object(input))?.repairs ?? [],
      data,
      context: data.context ?? data.experimental_context,
      signal: data.abortSignal,
      turn: data.messages,
    });

    function check(sent: unknown): unknown {
      const checked = calls.check({ name, arguments: sent });
      if (checked instanceof ToolError) {
        // The SDK answers this call itself, so this is the only chance to tell `onCall`.
        if (options.onCall) void calls.run({ name, arguments: sent, refusal: checked });
        return checked;
      }
      progress.set(checked.arguments, { repairs: checked.repairs, position: ++checkedCalls });
      return checked.arguments;
    }

    async function needsApproval(input: unknown, data: AiSdkCall): Promise<boolean> {
      // The SDK asks again on resuming. The rules are about to be applied in any case.
      if (isResumed(data)) return true;
      const call = callOf(input, data);
      // Mastra asks before it has the arguments checked, and may yet put wrong ones right by itself.
      if (!progress.has(Object(input))) call.repairs = undefined;
      if (!call.repairs && calls.check(call) instanceof ToolError) return true;
      const known = progressOf(input);
      known.isWaived = !(await calls.pending(call));
      if (!known.isWaived && isOrdered && data.messages) entryOf(waiting, data.messages, () => known);
      return !known.isWaived;
    }

    async function run(input: unknown, data: AiSdkCall, onOutput?: (output: Json) => void): Promise<Json> {
      const known = progressOf(input);
      const call = callOf(input, data);
      const sender = { core, call, settings: options };
      hasMetVersion6 ||= isVersion6(data);
      const first = waiting.get(data.messages);
      if (first === known) waiting.delete(data.messages);
      else if (first && first.position < known.position) call.refusal = heldBack();
      // The SDK executes only what was approved or waived. A rule can change its mind after an earlier call has run.
      call.approve = options.approve ?? (() => !known.isWaived);
      call.onYield = onOutput && ((value) => onOutput(toOutput(value, core.yields, sender, isVersion6(data))));
      const { output = null, ...answer } = await calls.run(call);
      if (answer.error) throw shownInCodeMode(answer.error);
      if (core.toModel) known.converted = answer;
      return output;
    }

    const examples = examplesOf(calls, offered);
    return {
      ...(description && { description }),
      ...(tool.hints.title && { metadata: { title: tool.hints.title } }),
      inputSchema: sdkSchema(definition.parameters, check),
      ...(examples.length > 0 && { inputExamples: examples.map((input) => ({ input })) }),
      outputSchema: sdkSchema(outputSchemaOf(core)),
      strict,
      // Version 7 deprecates this for `toolApproval`. But only the caller can set that, and approval must not depend on it.
      ...(tool.needsApproval && !options.approve && { needsApproval }),
      // Cloudflare's code mode passes nothing but the input.
      execute: (input, data = { toolCallId: "", messages: [] }) =>
        core.yields ? withPreliminaries((onOutput) => run(input, data, onOutput)) : run(input, data),
      toModelOutput(result) {
        const { input, output } = isSdkResult(result) ? result : { input: undefined, output: result };
        const answer = progress.get(Object(input))?.converted ?? answerFor(output, core, { name: core.name }, options);
        const isOld = hasMetVersion6 || (isObject(output) && output.isVersion6 === true);
        return answer instanceof Promise ? answer.then((it) => toModelOutput(it, isOld)) : toModelOutput(answer, isOld);
      },
      ...options.fields?.(tool),
    };
  }

  return Object.fromEntries(calls.tools.map((offered) => [offered.definition.name, adapt(offered)]));
}
