// Some APIs can load a tool's definition when a search finds it. A `searchable` toolset brings the code for that
// under this symbol, so that a program which does not search carries none of it.
import type { AnyToolset } from "../tools/toolset-types.js";

export const DEFERRED: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.deferred");

/** The function that a searchable toolset has for an API. It is given that API's own adapter, to build on. */
export type Deferring<Adapter extends (...args: never) => unknown> = (
  adapter: Adapter,
  options: Parameters<Adapter>[1],
) => ReturnType<Adapter>;

export const deferringOf = <Adapter extends (...args: never) => unknown>(
  toolset: AnyToolset,
  api: "anthropic" | "responses",
): Deferring<Adapter> | undefined => Object(toolset)[DEFERRED]?.[api];
