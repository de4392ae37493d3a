// What every provider and framework shares: tools as a model sees them, and its calls turned into answers.

import { answerCalls } from "../call/answer.js";
import type { Limits } from "../call/limits.js";
import type { FunctionSchema } from "../json/schema.js";
import type { Answer } from "../results/answer.js";
import { isToolset } from "../tools/brands.js";
import { portableName } from "../tools/names.js";
import type { AnyTool, AnyToolset, Call, CallSettings, OptionsArgument, Restorer } from "../tools/types.js";
import { lowerParameters } from "./lowering/lower.js";
import type { Restore, SchemaDialect } from "./lowering/types.js";
import { wayBack } from "./lowering/way-back.js";

/** The second argument of `forOpenAI` and its like. */
export interface ProviderOptions {
  /** Asks the provider to constrain the model to each schema. A tool's own `strict` overrules it. Default: `false`. */
  strict?: boolean | undefined;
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
}

interface Offer {
  readonly tools: OfferedTool[];
  restorerFor(name: string, limits: Limits | undefined): Restorer | undefined;
  /** Runs calls, which gain their `restorer`, and puts each answer in an envelope. */
  answer<Sent extends Call, Envelope>(
    calls: Sent[],
    settings: CallSettings | undefined,
    envelope: (call: Sent, answer: Answer) => Envelope,
  ): Promise<Envelope[]>;
}

/** Lowers each tool to the first dialect, or to the second if there is one and the tool is strict. */
export function offer(
  toolset: AnyToolset,
  loose: SchemaDialect,
  strictDialect?: SchemaDialect,
  options?: ProviderOptions,
): Offer {
  if (!isToolset(toolset)) throw new TypeError("Expected a toolset. Gather the tools with toolset().");
  const restores = new Map<AnyTool | undefined, Restore>();
  const tools = [...toolset].map((tool): OfferedTool => {
    const dialect = ((tool.strict ?? options?.strict) && strictDialect) || loose;
    const { name, description } = tool.schema;
    const { parameters, restore } = lowerParameters(tool.schema.parameters, dialect);
    if (restore) restores.set(tool, restore);
    const definition = { name: portableName(name), ...(description && { description }), parameters };
    return { tool, definition, strict: dialect !== loose };
  });

  function restorerFor(name: string, limits: Limits | undefined): Restorer | undefined {
    const restore = restores.get(toolset.get(name));
    return restore && wayBack(restore, limits);
  }

  const answer: Offer["answer"] = async (calls, settings, envelope) => {
    if (restores.size > 0) for (const call of calls) call.restorer = restorerFor(call.name, settings?.limits);
    const answers = await answerCalls(toolset, calls, settings);
    return calls.map((call, index) => envelope(call, answers[index] as Answer));
  };

  return { tools, restorerFor, answer };
}

/** A part of a response would otherwise fail obscurely, or seem to hold no calls. */
export function whole<Reply extends object>(response: Reply, member: keyof Reply & string): Reply {
  if (member in Object(response)) return response;
  throw new TypeError(`run() takes the whole response, which has "${member}".`);
}
