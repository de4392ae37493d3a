// `toolsig/langchain`. LangChain runs only instances of its own classes, so this adapter has to import it.
import { ToolMessage } from "@langchain/core/messages";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { tool as createTool, DynamicStructuredTool, type ToolRunnableConfig } from "@langchain/core/tools";
import { sendToModel } from "../call/answer.js";
import type { CallSettings } from "../call/types.js";
import { ToolError } from "../errors/tool-error.js";
import { copyJson, isObject } from "../json/values.js";
import { COMMON_STRICT } from "../lowering/dialects/portable.js";
import { examplesOf, type OfferedTool } from "../providers/offer.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl, type ToolImage } from "../results/image.js";
import { shownBlocks } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { unlessAsWritten } from "./as-written.js";
import { bridge, type FrameworkCall, type FrameworkOptions } from "./bridge.js";
import { asSent, isAgent, isUnreviewed, responseOf } from "./langchain-call.js";
import { createSteps, isControlFlow, type PlaceInStep } from "./langchain-steps.js";

/** What LangChain passes with each call. LangGraph adds `context` and `state`. */
export type LangChainCall = ToolRunnableConfig & { state?: unknown };

/** What the `fields` option may add to a tool. `extras` holds a provider's own fields. */
export type LangChainFields = Partial<Pick<DynamicStructuredTool, "extras" | "metadata" | "returnDirect">>;

/** The options of `toLangChain`. */
export type LangChainOptions<C = unknown> = FrameworkOptions<C, LangChainCall, LangChainFields> & {
  /**
   * Refuses a call that needs a repair or a default, so that a hook which read the model's text saw what runs.
   * By default this is done under `createAgent`, but a default passes unless middleware is known to judge the call.
   */
  asWritten?: boolean | undefined;
};

/** LangGraph's own exceptions pass through, which cancels the rest of the turn. */
const sendToGraph: typeof sendToModel = (outcome, ...others) => {
  if (!outcome.ok && isControlFlow(outcome.error)) throw outcome.error;
  return sendToModel(outcome, ...others);
};

/** The function that answers each call, by its checked arguments. */
const answers = new WeakMap<object, (config: LangChainCall) => Promise<unknown>>();

/** Only a function that LangChain's `tool` has wrapped is traced as part of the run. */
const { func: runAnswer } = createTool((args: object, config) => answers.get(args)?.(config), {
  name: "run",
  schema: {},
});

/**
 * The approver for calls that `run_code` makes. A program cannot be paused, so this runs outside the graph, where
 * `interrupt()` throws instead of taking the answer to another question.
 */
const outsideGraph = (approve: CallSettings["approve"]): CallSettings["approve"] =>
  approve && ((asked) => AsyncLocalStorageProviderSingleton.getInstance().run(undefined, () => approve(asked)));

const toImageBlock = (picture: ToolImage) => ({ type: "image_url", image_url: { url: dataUrl(picture) } });

function toMessage({ name, id }: FrameworkCall, answer: Answer): unknown {
  const { failed, error } = answer;
  const content = failed ? flaggedText(answer) : shownBlocks(answer, toImageBlock);
  if (id) return new ToolMessage({ name, tool_call_id: id, content, status: failed ? "error" : "success" });
  // Plain arguments come from a program, and no message can be made for them.
  if (error) throw error;
  return content;
}

/**
 * Gives LangChain tools, for `createAgent`, `bindTools` and LangGraph's `ToolNode`. Without a `context` option, tools get
 * the graph's context.
 * @example createAgent({ model, tools: toLangChain(tools) })
 */
export function toLangChain<C>(toolset: Toolset<C>, options: LangChainOptions<C> = {}): DynamicStructuredTool[] {
  const calls = bridge(toolset, COMMON_STRICT, sendToGraph, options);
  const joinStep = createSteps(calls, options);
  const names = new Set(calls.tools.map(({ definition }) => definition.name));
  const approveInner = outsideGraph(options.approve);

  /** Reads a call, and gives it a place among the other calls of its response. */
  function receive(name: string, input: unknown, config: LangChainCall): [FrameworkCall, PlaceInStep<Answer>] {
    const { toolCall, state, context, signal } = config;
    const response = toolCall && responseOf(toolCall.id, state);
    const turn = response?.message ?? (isObject(state) ? state : undefined);
    const given = { name, id: toolCall?.id, arguments: input, data: config, context, signal, turn, approveInner };
    const call: FrameworkCall = response ? asSent(given, response.message, options.limits) : given;
    // Any middleware may have seen the call. Defaults are too common to refuse unless some is known to have.
    if (toolCall && (options.asWritten ?? (response && isAgent(config))))
      call.refusal = unlessAsWritten(calls, call, !options.asWritten && isUnreviewed(config));
    if (!turn || !toolCall) return [call, { run: () => calls.run(call), leave() {} }];

    const expected = response?.unanswered.filter((each) => names.has(each.name)).map(({ id }) => id) ?? [];
    return [call, joinStep(turn, { call, config, expected })];
  }

  function adapt(offered: OfferedTool): DynamicStructuredTool {
    const { tool, definition } = offered;
    // Bedrock refuses an empty description, and LangChain always sends one.
    const { name, description = tool.hints.title ?? name } = definition;
    const fields = options.fields?.(tool);
    const examples = examplesOf(offered);
    const adapted: DynamicStructuredTool = new DynamicStructuredTool({
      name,
      description,
      schema: copyJson<object>(definition.parameters),
      func: (input, _manager, config) => adapted.call(input, config),
      ...fields,
      ...(examples.length > 0 && { extras: { input_examples: examples, ...fields?.extras } }),
    });

    // LangChain's own `call` would check the arguments against the schema, and show its callbacks what the model wrote.
    // So it is run on a stand-in that has no schema, with the checked arguments.
    const standIn = Object.create(adapted, { schema: { value: {} }, func: { value: runAnswer } });
    adapted.call = async (input, given, tags) => {
      const config: LangChainCall = Array.isArray(given) ? {} : (given ?? {});
      const [call, place] = receive(name, input, config);
      async function answer(data: LangChainCall): Promise<unknown> {
        call.data = data;
        return toMessage(call, await place.run());
      }
      try {
        const checked = calls.check(call);
        if (checked instanceof ToolError) return await answer(config);
        answers.set(checked.arguments, answer);
        return await DynamicStructuredTool.prototype.call.call(standIn, checked.arguments, given, tags);
      } finally {
        place.leave();
      }
    };
    return adapted;
  }

  return calls.tools.map(adapt);
}
