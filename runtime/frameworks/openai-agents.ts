import type { JsonSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { checkOpenAIStrict, OPENAI_STRICT } from "../providers/dialects/openai.js";
import { flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import type { Toolset } from "../tools/types.js";
import { bridge, type FrameworkOptions, type Occasion } from "./bridge.js";

/** What a `context` function is given for each call. */
export interface OpenAIAgentsCall<Own = unknown> {
  /** The `context` of the run. */
  context: Own;
  callId: string | undefined;
}

interface RunContext<Own> {
  context: Own;
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
}

/** An entry of an agent's `tools`, for runs whose context is `Own`. */
export interface OpenAIAgentsTool<Own = unknown> {
  type: "function";
  name: string;
  description: string;
  parameters: {
    type: "object";
    properties: Record<string, JsonSchema>;
    required: string[];
    additionalProperties: false;
  };
  strict: boolean;
  isEnabled(): Promise<boolean>;
  needsApproval(run: RunContext<unknown>, input: unknown, callId?: string): Promise<boolean>;
  invoke: (
    run: RunContext<Own>,
    input: string,
    details?: { toolCall?: { callId: string; status?: string }; signal?: AbortSignal },
  ) => Promise<string | { type: "image"; image: string }>;
}

/**
 * Gives the `tools` of an agent of the OpenAI Agents SDK. Without a `context` option, tools get the run's context.
 * @example new Agent({ name: "Support", tools: toOpenAIAgents(tools) })
 */
export function toOpenAIAgents<C, Own = unknown>(
  toolset: Toolset<C>,
  options: FrameworkOptions<C, OpenAIAgentsCall<Own>> & { context: unknown },
): OpenAIAgentsTool<Own>[];
export function toOpenAIAgents<C>(toolset: Toolset<C>, options?: FrameworkOptions<C, never>): OpenAIAgentsTool<C>[];
export function toOpenAIAgents(
  toolset: Toolset<never>,
  options?: FrameworkOptions<unknown, never>,
): OpenAIAgentsTool[] {
  const { tools, awaitsApproval, run } = bridge(toolset, OPENAI_STRICT, options);
  checkOpenAIStrict(tools);

  // The SDK starts each call as soon as it has this answer, so a slow rule would let later calls overtake its own.
  const lastAnswers = new WeakMap<object, Promise<boolean>>();
  function inOrder(runContext: object, ask: () => Promise<unknown>): Promise<boolean> {
    const answer = Promise.resolve(lastAnswers.get(runContext)).then(ask).then(Boolean);
    lastAnswers.set(runContext, answer);
    return answer;
  }

  return tools.map(({ tool, definition: { name, description = "", parameters }, strict }) => {
    const occasion = ({ context }: RunContext<unknown>, input: unknown, callId: string | undefined): Occasion => ({
      call: { name, id: callId, arguments: input },
      data: { context, callId },
      context,
    });
    return {
      type: "function",
      name,
      description,
      // The SDK's type demands both keywords.
      parameters: {
        required: [],
        additionalProperties: false,
        ...copyJson(parameters),
      } as OpenAIAgentsTool["parameters"],
      strict,
      isEnabled: async () => true,
      needsApproval: (runContext, input, callId) =>
        inOrder(runContext, () => awaitsApproval(tool, occasion(runContext, input, callId))),
      async invoke(runContext, input, { toolCall, signal } = {}) {
        const { call, ...rest } = occasion(runContext, input, toolCall?.callId);
        const answer = await run({
          ...rest,
          call: { ...call, truncated: toolCall?.status === "incomplete" },
          signal,
          turn: runContext,
          approve: () => runContext.isToolApproved({ toolName: name, callId: call.id ?? "" }) === true,
        });
        return answer.image ? { type: "image", image: dataUrl(answer.image) } : flaggedText(answer);
      },
    };
  });
}
