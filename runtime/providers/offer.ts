// What every provider and framework shares: tools as a model sees them, and its calls turned into answers.

import { answerCalls } from "../call/answer.js";
import type { AnyTool } from "../call/any-tool.js";
import type { Call, CallSettings, OptionsArgument } from "../call/types.js";
import { findMismatches } from "../decode/conforms.js";
import type { Restorer } from "../decode/restorer.js";
import type { Limits } from "../errors/limits.js";
import type { FunctionSchema, JsonObject, ParametersSchema } from "../json/schema.js";
import { copyJson, isRecord } from "../json/values.js";
import { keepDefinitionsApart } from "../lowering/definition-names.js";
import { PORTABLE, PORTABLE_STRICT } from "../lowering/dialects/portable.js";
import { lowerParameters } from "../lowering/lower.js";
import { wayBack } from "../lowering/trail.js";
import type { Restore, SchemaDialect } from "../lowering/types.js";
import type { Answer } from "../results/answer.js";
import { isToolset } from "../tools/brands.js";
import { checkCall } from "../tools/check-call.js";
import { portableName } from "../tools/names.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { withoutRepeats } from "./replies.js";

/** The options that every adapter takes, for a provider or a framework. */
export interface ProviderOptions {
  /** Asks the provider to constrain the model to each schema. A tool's own `strict` overrules it. Default: `false`. */
  strict?: boolean | undefined;
  /** Writes schemas in the small subset that the pickiest servers and MCP clients take. Default: `false`. */
  portable?: boolean | undefined;
}

/** The second argument of `forOpenAI` and its like. */
export interface AdapterOptions<Fields = unknown> extends ProviderOptions {
  /**
   * Gives fields of the provider's own to add to a tool's definition.
   * @example fields: (each) => (each === search ? { cache_control: { type: "ephemeral" } } : undefined)
   */
  fields?: ((tool: AnyTool) => (Fields & { [field: string]: unknown }) | undefined) | undefined;
}

/** A toolset in one provider's terms. */
export interface Provider<Definition, Reply, Message, C = unknown> {
  /** Goes into the request as it is. */
  readonly tools: Definition[];
  /** Runs a response's calls, and gives the messages to append. A model's mistake or a tool's failure is a message too. */
  run(response: Reply, ...options: OptionsArgument<C>): Promise<Message[]>;
}

/** One tool as a model sees it. */
export interface OfferedTool {
  readonly tool: AnyTool;
  readonly definition: FunctionSchema;
  readonly strict: boolean;
  /** The parameters before they were lowered. */
  readonly original: ParametersSchema;
  /** Set where the model sends the arguments in another form than the tool's own. */
  readonly restore: Restore | undefined;
}

interface Offer {
  readonly tools: OfferedTool[];
  restorerFor(name: string, limits: Limits | undefined): Restorer | undefined;
  /**
   * Makes an adapter's `run`, which reads a reply's calls and wraps each one's answer. A repeated call does not run.
   * `gather` is for an API that takes all the answers in one message.
   */
  runner<Reply, Sent extends Call, Wrapped, Message = Wrapped>(
    read: (reply: Reply) => Sent[],
    wrap: (call: Sent, answer: Answer) => Wrapped,
    gather?: (wrapped: Wrapped[], sent: Sent[]) => Message,
  ): (reply: Reply, settings?: CallSettings) => Promise<Message[]>;
}

/**
 * Lowers each tool to the first dialect, or to the second if there is one and the tool is strict.
 * `edit` changes its parameters first. Throws a `RangeError` if the strict tools are more than that dialect's providers take.
 */
export function offer(
  toolset: AnyToolset,
  loose: SchemaDialect,
  strictDialect?: SchemaDialect,
  options?: ProviderOptions,
  edit = (parameters: ParametersSchema): ParametersSchema => parameters,
): Offer {
  if (!isToolset(toolset)) throw new TypeError("Expected a toolset. Gather the tools with toolset().");
  const restores = new Map<AnyTool | undefined, Restore>();
  const withOwnDefinitions = keepDefinitionsApart();
  const tools = [...toolset].map((tool): OfferedTool => {
    const strict = !!strictDialect && !!(tool.strict ?? options?.strict);
    const dialect = options?.portable ? (strict ? PORTABLE_STRICT : PORTABLE) : (strict && strictDialect) || loose;
    const original = withOwnDefinitions(edit(tool.schema.parameters), dialect);
    const { name, description } = tool.schema;
    const { parameters, restore } = lowerParameters(original, dialect);
    if (restore) restores.set(tool, restore);
    const definition = { name: portableName(name), ...(description && { description }), parameters };
    return { tool, definition, strict, original, restore };
  });
  strictDialect?.checkLimits?.(tools.filter(({ strict }) => strict));

  function restorerFor(name: string, limits: Limits | undefined): Restorer | undefined {
    const restore = restores.get(toolset.get(name));
    return restore && wayBack(restore, limits);
  }

  const runner: Offer["runner"] =
    (read, wrap, gather) =>
    async (reply, settings = {}) => {
      const sent = read(reply);
      const calls = withoutRepeats(sent);
      for (const call of calls) call.restorer = restorerFor(call.name, settings.limits);
      const checked = calls.map((call) => checkCall(toolset, call, settings));
      const answers = await answerCalls(checked, settings);
      const wrapped = calls.map((call, index) => wrap(call, answers[index] as Answer));
      return gather && calls.length > 0 ? [gather(wrapped, sent)] : (wrapped as never[]);
    };

  return { tools, restorerFor, runner };
}

/**
 * Copies of a tool's `@example`s. Anthropic refuses a request whose example does not fit, so there are none where the
 * model is shown another form of the arguments, nor any that the `parameters` option has ruled out.
 */
export function examplesOf({ original, restore }: OfferedTool): JsonObject[] {
  const fits = (each: unknown): each is JsonObject => isRecord(each) && findMismatches(original, each).length === 0;
  return restore || !original.examples ? [] : copyJson(original.examples.filter(fits));
}
