// `toolsig/langchain`. LangChain runs only instances of its own classes, so this adapter has to import it.
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool as createTool, type DynamicStructuredTool, type ToolRunnableConfig } from "@langchain/core/tools";
import { PORTABLE_STRICT } from "../providers/dialects/portable.js";
import { dataUrl } from "../providers/image.js";
import { flaggedText, type OfferedTool, toAnswer } from "../providers/offer.js";
import type { Toolset } from "../types.js";
import { copyJson, isObject } from "../values.js";
import { bridge, type FrameworkArgument } from "./bridge.js";

/** What LangChain passes with each call. LangGraph adds `context` and `state`. */
export type LangChainCall = ToolRunnableConfig & { state?: unknown };

/** LangGraph pauses or redirects a run by throwing, as in `interrupt()`. */
const isControlFlow = (error: unknown): boolean => isObject(error) && error.is_bubble_up === true;

const REASON_KEYS = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];
const UNSAFE_REASON = /length|max_tokens|exceeded|incomplete|filter|refusal|safety|guardrail|malformed|fail/i;

/** LangChain closes cut-off arguments, so only the message that holds a call shows whether it is whole. */
function endedUnsafely(id: string | undefined, state: unknown): boolean {
  const messages = isObject(state) && (state.messages ?? state);
  const message = (Array.isArray(messages) ? messages : [])
    .filter((each) => AIMessage.isInstance(each))
    .findLast(({ tool_calls }) => tool_calls?.some((call) => call.id === id));
  const metadata: Record<string, unknown> = { ...message?.additional_kwargs, ...message?.response_metadata };
  return REASON_KEYS.some((key) => UNSAFE_REASON.test(`${metadata[key]}`));
}

/**
 * Gives LangChain tools, for `bindTools`, LangGraph's `ToolNode` and agents.
 * @example model.bindTools(toLangChain(tools))
 */
export function toLangChain<C>(
  toolset: Toolset<C>,
  ...[options]: FrameworkArgument<C, LangChainCall>
): DynamicStructuredTool[] {
  const { tools, run } = bridge(toolset, PORTABLE_STRICT, options);

  async function answer(name: string, input: unknown, config: LangChainCall): Promise<unknown> {
    const id = config.toolCall?.id;
    const outcome = await run({
      call: { name, id, arguments: input, truncated: endedUnsafely(id, config.state) },
      data: config,
      context: config.context,
      signal: config.signal,
      turn: isObject(config.state) ? config.state : undefined,
      isControlFlow,
    });
    const result = toAnswer(outcome, options?.limits);
    const { image } = result;
    const content = image ? [{ type: "image_url", image_url: { url: dataUrl(image) } }] : flaggedText(result);
    if (id) return new ToolMessage({ name, tool_call_id: id, content, status: result.failed ? "error" : "success" });
    // Plain arguments come from a program, and no message can be made for them.
    if (!outcome.ok) throw outcome.error;
    return content;
  }

  function adapt({ definition: { name, description = "", parameters } }: OfferedTool): DynamicStructuredTool {
    const adapted = createTool((input, config) => answer(name, input, config), {
      name,
      description,
      schema: copyJson<object>(parameters),
    }) as DynamicStructuredTool;
    // LangChain's own check would refuse slips that we repair, with a message that names no fault.
    const unchecked = Object.create(adapted, { schema: { value: {} } });
    adapted.call = adapted.call.bind(unchecked);
    return adapted;
  }

  return tools.map(adapt);
}
