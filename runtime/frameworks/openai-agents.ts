// The SDK asks each tool whether a call needs approval, and then has it run. Its interruptions, guardrails and lifecycle
// hooks all hold the model's own item, which a tool cannot change.
import { sendToModel } from "../call/answer.js";
import { ToolError } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { OPENAI_STRICT, openAIOutputSchema } from "../lowering/dialects/openai.js";
import type { OfferedTool } from "../providers/offer.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import { shownBlocks } from "../results/parts.js";
import { coreOf } from "../tools/brands.js";
import type { Toolset } from "../tools/toolset-types.js";
import { unlessAsWritten } from "./as-written.js";
import { bridge, type FrameworkCall, type FrameworkOptions } from "./bridge.js";
import { Questions } from "./openai-agents-questions.js";
import type {
  ObjectSchema,
  OpenAIAgentsCall,
  OpenAIAgentsFields,
  OpenAIAgentsTool,
  RunContext,
} from "./openai-agents-types.js";
import { heldBack } from "./turns.js";

/** The SDK's type demands `required` and a closed object, but it sends any schema. Groq refuses an empty `required`. */
const objectSchema = (schema: JsonSchema): ObjectSchema => copyJson(schema) as ObjectSchema;

/** With an output schema, the SDK writes a result as JSON itself. */
function asValue({ failed, isJson, text }: Answer): unknown {
  if (failed) return { error: text };
  return isJson ? JSON.parse(text) : text;
}

function asOutput(answer: Answer): unknown {
  if (answer.failed) return flaggedText(answer);
  const shown = shownBlocks(answer, (picture) => ({ type: "image", image: dataUrl(picture) }));
  return Array.isArray(shown) && shown.length === 1 ? shown[0] : shown;
}

/**
 * Gives the `tools` of an agent of the OpenAI Agents SDK. Without a `context` option, tools get the run's context.
 * @example new Agent({ name: "Support", tools: toOpenAIAgents(tools) })
 */
export function toOpenAIAgents<C, Own = unknown>(
  toolset: Toolset<C>,
  options: FrameworkOptions<C, OpenAIAgentsCall<Own>, OpenAIAgentsFields> & { context: unknown },
): OpenAIAgentsTool<Own>[];
export function toOpenAIAgents<C>(
  toolset: Toolset<C>,
  options?: FrameworkOptions<C, never, OpenAIAgentsFields>,
): OpenAIAgentsTool<C>[];
export function toOpenAIAgents(
  toolset: Toolset<never>,
  options: FrameworkOptions<unknown, never, OpenAIAgentsFields> = {},
): OpenAIAgentsTool[] {
  const calls = bridge(toolset, OPENAI_STRICT, sendToModel, options);
  const questions = new Questions();
  const isOrdered = (options.concurrency ?? 1) <= 1;

  function adapt({ tool, definition, strict }: OfferedTool): OpenAIAgentsTool {
    const { name, description = "" } = definition;
    const fields = options.fields?.(tool);
    const result = fields?.allowedCallers?.includes("programmatic") && openAIOutputSchema(tool);
    const outputSchema = result ? objectSchema(result) : undefined;

    const callOf = (run: RunContext<unknown>, input: unknown, callId: string | undefined): FrameworkCall => ({
      name,
      id: callId,
      arguments: input,
      data: { context: run.context, callId },
      context: run.context,
      turn: run,
    });

    async function mustAsk(call: FrameworkCall): Promise<boolean> {
      // Nobody is asked about a call that would run with other values than they are shown. `invoke` refuses it.
      return !!tool.needsApproval && !options.approve && !unlessAsWritten(calls, call) && !!(await calls.pending(call));
    }
    const needsApproval: OpenAIAgentsTool["needsApproval"] = (run, input, callId = "") =>
      questions.ask(run, { toolName: name, callId }, () => mustAsk(callOf(run, input, callId)));

    return {
      type: "function",
      name,
      description,
      parameters: objectSchema(definition.parameters),
      strict,
      ...(outputSchema && { outputSchema, errorFunction: (_run, error) => ({ error: String(error) }) }),
      isEnabled: async () => true,
      needsApproval,
      async invoke(this: OpenAIAgentsTool | undefined, run, input, { toolCall, signal } = {}) {
        const callId = toolCall?.callId ?? "";
        const call = callOf(run, input, toolCall?.callId);
        call.truncated = toolCall?.status === "incomplete";
        call.signal = signal;
        // `this` is the tool as the agent has it, which may be a copy with hooks of the user's own.
        const isReviewed = !!this?.inputGuardrails?.length || (this?.needsApproval ?? needsApproval) !== needsApproval;
        function wasApproved(): boolean {
          const isApproved = (id: string): boolean => run.isToolApproved({ toolName: name, callId: id }) === true;
          // The SDK keeps `alwaysApprove` by name, for every id. On `call_tool`, it would cover each tool behind that.
          if (coreOf(tool).route && isApproved(""))
            throw new Error(
              `alwaysApprove on ${name} would approve every tool. Approve each call, or pass \`approve\`.`,
            );
          if (isApproved(callId)) return true;
          const refusal = unlessAsWritten(calls, call);
          // A copy, since a refusal that an approver throws is taken for a nested call's, and hidden from the model.
          if (refusal) throw new ToolError(refusal.message, refusal);
          return false;
        }
        if (isOrdered && questions.isBehind(run, callId)) call.refusal = heldBack();
        else if (isReviewed) call.refusal = unlessAsWritten(calls, call);
        call.approve = options.approve ?? wasApproved;
        const answer = await calls.run(call);
        return outputSchema ? asValue(answer) : asOutput(answer);
      },
      ...fields,
    };
  }

  return calls.tools.map(adapt);
}
