import type { Json, JsonSchema } from "../json/schema.js";
import { nodesOf, othersOf, typesOf } from "../json/schema-queries.js";
import { isObject } from "../json/values.js";
import { PORTABLE_STRICT } from "../providers/dialects/portable.js";
import type { OfferedTool } from "../providers/offer.js";
import { isImage } from "../results/image.js";
import { resultToJson } from "../results/json.js";
import { resultToText } from "../results/text.js";
import type { StandardSchema } from "../tools/standard.js";
import type { AnyTool, Limits, Toolset } from "../tools/types.js";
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

const toOutput = (value: unknown, tool: AnyTool): Json =>
  isImage(value) ? { [IMAGE_KEY]: value.data, mediaType: value.mediaType } : resultToJson(value, tool);

function toModelOutput(output: unknown, limits: Limits | undefined): ModelOutput {
  const data = isObject(output) && output[IMAGE_KEY];
  if (typeof data !== "string") return { type: "text", value: resultToText(output, limits) };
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
        const outcome = await run(occasion(input, data));
        if (!outcome.ok) throw outcome.error;
        return toOutput(outcome.value, tool);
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
