import { sendToModel } from "../call/answer.js";
import type { Send } from "../call/run.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { nodesOf, othersOf, typesOf } from "../json/schema-queries.js";
import { isObject } from "../json/values.js";
import { PORTABLE_STRICT } from "../providers/dialects/portable.js";
import type { OfferedTool } from "../providers/offer.js";
import { type Answer, textAnswer } from "../results/answer.js";
import { isImage } from "../results/image.js";
import { isVoid, toJson } from "../results/serialise.js";
import { toJsonText } from "../results/text.js";
import type { StandardSchema } from "../tools/standard.js";
import type { Limits, Toolset } from "../tools/types.js";
import { bridge, type FrameworkArgument, type Occasion } from "./bridge.js";
import { describedBy } from "./described-by.js";

/** What the AI SDK passes with each call. */
export interface AiSdkCall {
  toolCallId: string;
  messages: unknown[];
  abortSignal?: AbortSignal | undefined;
  /** The tool's entry in `toolsContext`. */
  context?: unknown;
}

type ModelOutput =
  | { type: "text"; value: string }
  | { type: "content"; value: { type: "file"; mediaType: string; data: { type: "data"; data: string } }[] };

/** A value of the AI SDK's `tools`. */
export interface AiSdkTool {
  title?: string;
  description?: string;
  inputSchema: StandardSchema<unknown>;
  strict: boolean;
  needsApproval?(input: unknown, call: AiSdkCall): Promise<boolean>;
  execute(input: unknown, call: AiSdkCall): Promise<unknown>;
  toModelOutput(result: { output: unknown }): ModelOutput;
}

/** Marks a picture in an output, which must survive being stored as JSON. */
const IMAGE_KEY = "toolsig:image";

/** The SDK keeps an output for the user interface and the history, so the model's limit does not apply to it yet. */
const sendToSdk: Send<(Answer & { output?: Json }) | Promise<Answer>> = (outcome, core, call, settings) => {
  if (!outcome.ok || !core) return sendToModel(outcome, core, call, settings);
  const { value } = outcome;
  const output =
    isImage(value) && !isVoid(core.result)
      ? { [IMAGE_KEY]: value.data, mediaType: value.mediaType }
      : toJson(value, core.result, { core, call, settings });
  return { failed: false, text: "", isJson: false, output };
};

function toModelOutput(output: unknown, limits: Limits | undefined): ModelOutput {
  const data = isObject(output) && output[IMAGE_KEY];
  if (typeof data !== "string") {
    return {
      type: "text",
      value: textAnswer(typeof output === "string" ? output : toJsonText(output ?? null), { limits }).text,
    };
  }
  const { mediaType } = output as { mediaType: string };
  return { type: "content", value: [{ type: "file", mediaType, data: { type: "data", data } }] };
}

/** The SDK closes every object whose `additionalProperties` is not a schema. */
function keepOpenObjectsOpen(parameters: JsonSchema): void {
  for (const node of nodesOf([parameters])) {
    const others = typesOf(node).includes("object") && othersOf(node);
    if (others) node.additionalProperties = others;
  }
}

/**
 * Gives the `tools` of the AI SDK's `generateText`, `streamText` and agents.
 * @example await generateText({ model, prompt, tools: toAiSdk(tools), stopWhen: isStepCount(5) })
 */
export function toAiSdk<C>(
  toolset: Toolset<C>,
  ...[options]: FrameworkArgument<C, AiSdkCall>
): Record<string, AiSdkTool> {
  const { tools, awaitsApproval, run } = bridge(toolset, PORTABLE_STRICT, options);
  const waived = new WeakSet<object>();
  // Doubly encoded arguments are a string, which has no identity, so their turn stands in.
  const identify = (input: unknown, { messages }: AiSdkCall): object => (isObject(input) ? input : messages);

  function adapt({ tool, definition: { name, description, parameters }, strict }: OfferedTool): [string, AiSdkTool] {
    const occasion = (input: unknown, data: AiSdkCall): Occasion => ({
      call: { name, id: data.toolCallId, arguments: input },
      data,
      context: data.context,
      signal: data.abortSignal,
      turn: data.messages,
      // The SDK executes only what was approved or waived. A rule can change its mind after an earlier call has run.
      approve: () => !waived.has(identify(input, data)),
    });
    const adapted: AiSdkTool = {
      ...(tool.hints.title && { title: tool.hints.title }),
      ...(description && { description }),
      inputSchema: describedBy(parameters, keepOpenObjectsOpen),
      strict,
      async execute(input, data) {
        const { error, output } = await run<Answer & { output?: Json }>(occasion(input, data), sendToSdk);
        if (error) throw error;
        return output;
      },
      toModelOutput: ({ output }) => toModelOutput(output, options?.limits),
    };
    async function needsApproval(input: unknown, data: AiSdkCall): Promise<boolean> {
      const pending = await awaitsApproval(tool, occasion(input, data));
      if (!pending) waived.add(identify(input, data));
      return pending !== undefined;
    }
    if (tool.needsApproval) adapted.needsApproval = needsApproval;
    return [name, adapted];
  }

  return Object.fromEntries(tools.map(adapt));
}
