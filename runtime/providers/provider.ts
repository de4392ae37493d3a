// What the adapters for providers' own APIs have in common.

import type { OptionsArgument } from "../call/types.js";
import type { AnyTool } from "../tools/types.js";
import type { ProviderOptions } from "./offer.js";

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

/** A reply in another shape would otherwise seem to hold no calls, and the loop would end in silence. */
export function refuseReply(expected: string): never {
  throw new TypeError(`This adapter takes the whole response of its own API, which has ${expected}.`);
}
