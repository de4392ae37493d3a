// `toolsig/langchain`. LangChain runs only instances of its own classes, so this adapter has to import it.
import { ToolMessage } from "@langchain/core/messages";
import { tool as createTool, DynamicStructuredTool, type ToolRunnableConfig } from "@langchain/core/tools";
import { sendToModel } from "../call/answer.js";
import { isValid } from "../call/core.js";
import { reportError } from "../call/report.js";
import { copyJson, isObject } from "../json/values.js";
import { COMMON_STRICT } from "../lowering/dialects/portable.js";
import { examplesOf, type OfferedTool } from "../providers/offer.js";
import { type Answer, flaggedText } from "../results/answer.js";
import { dataUrl, type ToolImage } from "../results/image.js";
import { shownBlocks } from "../results/parts.js";
import type { Toolset } from "../tools/toolset-types.js";
import { asCalled } from "./as-written.js";
import { bridge, type FrameworkCall, type FrameworkOptions } from "./bridge.js";
import { ApproverError, type Interrupt, outsideGraph } from "./langchain/approval.js";
import { asSent, isAgent, responseOf } from "./langchain/call.js";
import { endedCalls } from "./langchain/ended.js";
import { createSteps, type PlaceInStep } from "./langchain/steps.js";
import { isPause } from "./pause.js";

export { type ApprovalQuestion, askWithInterrupt } from "./langchain/approval.js";

/** What LangChain passes with each call. LangGraph adds `context` and `state`. */
export type LangChainCall = ToolRunnableConfig & { state?: unknown };

/** What the `fields` option may add to a tool. `extras` holds a provider's own fields. */
export type LangChainFields = Partial<Pick<DynamicStructuredTool, "extras" | "metadata" | "returnDirect">>;

/** The options of `toLangChain`. */
export type LangChainOptions<C = unknown> = FrameworkOptions<C, LangChainCall, LangChainFields>;

/** LangGraph's own exceptions pass through, which cancels the rest of the turn. */
const sendToGraph: typeof sendToModel = (outcome, call, settings) => {
  const error = !outcome.ok && outcome.error;
  if (error instanceof ApproverError) reportError(error, call, settings);
  if (error instanceof ApproverError || isPause(error)) throw error;
  return sendToModel(outcome, call, settings);
};

/** The function that answers each call, by its checked arguments. */
const answers = new WeakMap<object, (config: LangChainCall) => Promise<unknown>>();

/** Only a function that LangChain's `tool` has wrapped is traced as part of the run. */
const { func: runAnswer } = createTool((args: object, config) => answers.get(args)?.(config), {
  name: "run",
  schema: {},
});

const toImageBlock = (picture: ToolImage) => ({ type: "image_url", image_url: { url: dataUrl(picture) } });

function toMessage(name: string, id: string | undefined, answer: Answer): unknown {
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
  const { asWritten, approve } = options;
  const framework = { strictDialect: COMMON_STRICT, requiresDefaults: asWritten !== false, send: sendToGraph };
  const calls = bridge(toolset, framework, options);
  const joinStep = createSteps(calls, options);
  const names = new Set(calls.tools.map(({ definition }) => definition.name));

  /** Reads a call, and gives it a place among the other calls of its response. */
  function receive(name: string, input: unknown, config: LangChainCall): [FrameworkCall, PlaceInStep] {
    const { toolCall, state, context, signal } = config;
    const response = toolCall && responseOf(toolCall.id, state);
    const turn = response?.message ?? (isObject(state) ? state : undefined);
    const given = { name, id: toolCall?.id, arguments: input };
    // Any of an agent's middleware may have read the model's text.
    const reading = toolCall && (asWritten ?? (response && isAgent(config))) ? "as written" : "repaired";
    const call: FrameworkCall = {
      ...calls.check(response ? asSent(given, response.message, options.limits) : given, reading),
      isShown: true,
      data: config,
      context,
      signal,
      turn,
      approve: approve && outsideGraph(approve, (config as { interrupt?: Interrupt }).interrupt),
      // A program cannot be paused, since it would make its earlier calls again.
      approveInner: approve && outsideGraph(approve),
    };
    if (!turn || !toolCall) return [call, { run: (data) => calls.run({ ...call, data }), leave() {} }];

    const { unanswered = [] } = response ?? {};
    const expected = unanswered.filter((each) => names.has(each.name)).map(({ id }) => id);
    const allIds = unanswered.map(({ id }) => id);
    return [call, joinStep(turn, { call, config, expected, ended: endedCalls(config, allIds) })];
  }

  function toLangChainTool(offered: OfferedTool): DynamicStructuredTool {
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
      const answer = async (data: LangChainCall): Promise<unknown> => toMessage(name, call.id, await place.run(data));
      try {
        if (!isValid(call)) return await answer(config);
        const shown = asCalled(call, call.args.shown());
        answers.set(shown, answer);
        return await DynamicStructuredTool.prototype.call.call(standIn, shown, given, tags);
      } finally {
        place.leave();
      }
    };
    return adapted;
  }

  return calls.tools.map(toLangChainTool);
}
