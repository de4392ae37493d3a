// `toolsig/langchain`. LangChain runs only instances of its own classes, so this adapter has to import it.
import { ToolMessage } from "@langchain/core/messages";
import { tool as createTool, type DynamicStructuredTool, type ToolRunnableConfig } from "@langchain/core/tools";
import { copyJson, isObject } from "../json/values.js";
import { PORTABLE_STRICT } from "../providers/dialects/portable.js";
import type { OfferedTool } from "../providers/offer.js";
import { flaggedText } from "../results/answer.js";
import { dataUrl } from "../results/image.js";
import type { Toolset } from "../tools/types.js";
import { bridge, type FrameworkArgument, type Occasion } from "./bridge.js";
import { asSent } from "./langchain-message.js";
import { createSteps, type Place } from "./langchain-steps.js";

/** What LangChain passes with each call. LangGraph adds `context` and `state`. */
export type LangChainCall = ToolRunnableConfig & { state?: unknown };

/** LangGraph pauses or redirects a run by throwing, as in `interrupt()`. */
const isControlFlow = (error: unknown): boolean => isObject(error) && error.is_bubble_up === true;

/**
 * Gives LangChain tools, for `bindTools`, LangGraph's `ToolNode` and agents.
 * @example model.bindTools(toLangChain(tools))
 */
export function toLangChain<C>(
  toolset: Toolset<C>,
  ...[options]: FrameworkArgument<C, LangChainCall>
): DynamicStructuredTool[] {
  const { tools, approveAhead, run } = bridge(toolset, PORTABLE_STRICT, options);
  const joinStep = createSteps(approveAhead);
  const joined = new WeakMap<object, { occasion: Occasion; place: Place }>();

  const occasionOf = (name: string, input: unknown, config: LangChainCall): Occasion => ({
    call: asSent({ name, id: config.toolCall?.id, arguments: input }, config.state, options?.limits),
    data: config,
    context: config.context,
    signal: config.signal,
    turn: isObject(config.state) ? config.state : undefined,
    isControlFlow,
  });

  async function answer(name: string, input: unknown, config: LangChainCall): Promise<unknown> {
    const id = config.toolCall?.id;
    const member = config.toolCall && joined.get(config.toolCall);
    const result = await (member
      ? member.place.take((verdict) => run({ ...member.occasion, data: config, verdict }))
      : run(occasionOf(name, input, config)));
    const { image } = result;
    const content = image ? [{ type: "image_url", image_url: { url: dataUrl(image) } }] : flaggedText(result);
    if (id) return new ToolMessage({ name, tool_call_id: id, content, status: result.failed ? "error" : "success" });
    // Plain arguments come from a program, and no message can be made for them.
    if (result.error) throw result.error;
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
    const call = adapted.call.bind(unchecked);
    adapted.call = (input, given, tags) => {
      const config: LangChainCall = Array.isArray(given) ? {} : { ...given };
      if (!config.toolCall || !isObject(config.state)) return call(input, given, tags);
      // The copy is how `answer` knows this call again, since a config may be passed on to several.
      config.toolCall = { ...config.toolCall };
      const occasion = occasionOf(name, input, config);
      const place = joinStep(config.state, occasion);
      joined.set(config.toolCall, { occasion, place });
      return call(input, config, tags).finally(place.leave);
    };
    return adapted;
  }

  return tools.map(adapt);
}
