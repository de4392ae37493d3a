// The SDK asks each tool whether a call needs approval, and then has it run. Its interruptions, guardrails and lifecycle
// hooks all hold the model's own item, which a tool cannot change. So a call runs only as it was written.

import { sendToModel } from "../call/answer.js";
import type { AnyTool } from "../call/any-tool.js";
import { isValid } from "../call/core.js";
import { pendingOf } from "../call/guards.js";
import type { Call } from "../call/types.js";
import type { JsonSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { OPENAI_STRICT, openAIOutputSchema } from "../lowering/dialects/openai.js";
import type { OfferedTool } from "../providers/offer.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import { shownBlocks } from "../results/parts.js";
import { coreOf } from "../tools/brands.js";
import type { Toolset } from "../tools/toolset-types.js";
import { bridge, type FrameworkCall, type FrameworkOptions } from "./bridge.js";
import { approvalIn, type CallPlace, lineupOf, startRound } from "./openai-agents/rounds.js";
import type {
  ObjectSchema,
  OpenAIAgentsCall,
  OpenAIAgentsFields,
  OpenAIAgentsTool,
  RunContext,
} from "./openai-agents/types.js";
import { heldBack, keepsOrder } from "./turns.js";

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

/** The call runs as it was written, so what the user approved is what was checked. */
function withApproval(call: FrameworkCall, approval: CallPlace["approval"], called: AnyTool): FrameworkCall {
  if (!approval || !isValid(call)) return call;
  if (approval === "once" || !coreOf(called).hidesTools) return { ...call, approved: pendingOf(call) };
  const mistake = "alwaysApprove on call_tool would approve every tool. Approve each call, or pass `approve`.";
  return { ...call, approve: () => Promise.reject(new Error(mistake)) };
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
  const { asWritten = true, approve } = options;
  const framework = { strictDialect: OPENAI_STRICT, requiresDefaults: asWritten, send: sendToModel };
  const calls = bridge(toolset, framework, options);

  /** A call with no id was made by hand, so no hook has seen it. */
  const receive = (call: Call, { context }: RunContext<unknown>): FrameworkCall => ({
    ...calls.check(call, asWritten && call.id !== undefined ? "as written" : "repaired"),
    data: { context, callId: call.id },
    context,
  });

  function toAgentTool({ tool, definition, strict }: OfferedTool): OpenAIAgentsTool {
    const { name, description = "" } = definition;
    const fields = options.fields?.(tool);
    const result = fields?.allowedCallers?.includes("programmatic") && openAIOutputSchema(tool);
    const outputSchema = result ? objectSchema(result) : undefined;

    async function mustAsk(run: RunContext<unknown>, input: unknown, id: string): Promise<boolean> {
      return !!tool.needsApproval && !approve && !!(await calls.pending(receive({ name, id, arguments: input }, run)));
    }

    /** The question is put here only if the runner's was not heard, as when the user has replaced `isEnabled`. */
    function approvalOf(place: CallPlace, run: RunContext<unknown>, id: string): CallPlace["approval"] {
      if ("approval" in place || place.isComing) return place.approval;
      return approvalIn((callId) => run.isToolApproved({ toolName: name, callId }), id);
    }

    return {
      type: "function",
      name,
      description,
      parameters: objectSchema(definition.parameters),
      strict,
      ...(outputSchema && { outputSchema, errorFunction: (_run, error) => ({ error: String(error) }) }),
      async isEnabled(run, agent) {
        if (run) startRound(run, agent);
        return true;
      },
      needsApproval(run, input, callId = "") {
        const isNeeded = mustAsk(run, input, callId);
        lineupOf(run).placeOf(callId).isComing = isNeeded.then((waits) => !waits);
        return isNeeded;
      },
      async invoke(run, input, { toolCall, signal } = {}) {
        const id = toolCall?.callId;
        let call = receive({ name, id, arguments: input, truncated: toolCall?.status === "incomplete" }, run);
        let place: CallPlace | undefined;
        if (id !== undefined) {
          const lineup = lineupOf(run);
          place = lineup.placeOf(id);
          call = {
            ...withApproval(call, approve ? undefined : approvalOf(place, run, id), tool),
            turn: lineup,
            isTurnUnique: true,
          };
          if (keepsOrder(options) && !(await lineup.isClearFor(place))) call = heldBack(call);
        }
        const running = calls.run({ ...call, signal });
        place?.leave();
        return outputSchema ? asValue(await running) : asOutput(await running);
      },
      ...fields,
    };
  }

  return calls.tools.map(toAgentTool);
}
