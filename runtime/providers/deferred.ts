// Some APIs can load a tool's definition when a search finds it. A `searchable` toolset brings the code for that
// under this symbol, so that a program which does not search carries none of it.
import type { AnyToolset } from "../tools/toolset-types.js";
import type { forAnthropic } from "./anthropic.js";
import type { forOpenAIResponses } from "./openai-responses.js";

export const DEFERRED: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.deferred");

type Adapt<Adapter extends (...args: never) => unknown> = (
  adapter: Adapter,
  options: Parameters<Adapter>[1],
) => ReturnType<Adapter>;

export interface Deferred {
  anthropic: Adapt<typeof forAnthropic<unknown>>;
  responses: Adapt<typeof forOpenAIResponses<unknown>>;
}

export const deferredOf = (toolset: AnyToolset): Deferred | undefined =>
  (toolset as { [DEFERRED]?: Deferred } | undefined)?.[DEFERRED];
