// `toolsig/paged`.
import type { AnyTool } from "../call/any-tool.js";
import type { Pager } from "../call/core.js";
import { clientsView, withClientsView } from "../mcp/imported.js";
import { changeBehind } from "../search/gateway.js";
import { coreOf, isToolset } from "../tools/brands.js";
import { toolFrom } from "../tools/tool.js";
import { mapTools, toolset } from "../tools/toolset.js";
import type { AnyToolset, Toolset } from "../tools/toolset-types.js";
import type { Tool, ToolCore } from "../tools/types.js";
import { LEAST_BUDGET } from "./budget.js";
import { pagerOf } from "./pager.js";
import { type ReadArguments, readerOf } from "./reader.js";
import { memoryStore, type ResultStore, shelfOf } from "./store.js";

export type { ResultStore } from "./store.js";
export type { ReadArguments };

/** The second argument of `paged`. */
export interface PagedOptions<C = unknown> {
  /** The most tokens that a model is sent for one call. Default: 4000. */
  tokens?: number | undefined;
  /** Holds the whole results, such as a `Keyv` that several processes share. Default: this process's memory. */
  store?: ResultStore | undefined;
  /** Names the user of a call. Only they can read its result. */
  owner?: ((context: C) => string) | undefined;
}

/** The tools of a paged set, for the compiler. */
type WithReader<T> = 0 extends 1 & T ? T : T & { read_result: Tool<(args: ReadArguments) => string> };

function withPager(tool: AnyTool, pager: Pager): AnyTool {
  const core = coreOf(tool);
  if (core.pager || core.isPinned)
    throw new TypeError(`"${tool.schema.name}" is paged already. Call paged() once, on all the tools.`);
  // A call of `call_tool` is decoded into a call of another tool, whose result must be paged too.
  const decode: ToolCore["decode"] = (...args) => {
    const call = core.decode(...args);
    return { ...call, core: call.core && { ...call.core, pager } };
  };
  return toolFrom(tool, { ...core, original: core.original ?? tool, pager, ...(core.hidesTools && { decode }) });
}

/**
 * Sends a model a preview of each result that is past a budget of tokens, and adds `read_result`, which reads the rest.
 * @example forOpenAI(paged(toolset({ readFile, listIssues }), { tokens: 4000 }))
 */
export function paged<C, T, Need = C>(
  tools: Toolset<C, T>,
  options?: PagedOptions<Need>,
): Toolset<C & Need, WithReader<T>>;
export function paged(tools: AnyToolset, options: PagedOptions<never> = {}): AnyToolset {
  const { tokens = 4000, store = memoryStore(), owner } = options;
  if (!isToolset(tools)) throw new TypeError("paged() takes a toolset. Gather the tools with toolset().");
  if (!(Number.isFinite(tokens) && tokens >= LEAST_BUDGET.tokens))
    throw new RangeError(`paged()'s tokens must be a number of at least ${LEAST_BUDGET.tokens}.`);
  if (typeof store.get !== "function" || typeof store.set !== "function")
    throw new TypeError("paged()'s store must have get and set, as a Keyv has.");
  const shelf = shelfOf(store, owner);
  const pager = pagerOf(shelf, tokens);
  const reader = readerOf(shelf, tokens);
  const page = (tool: AnyTool): AnyTool => withPager(tool, pager);
  const shown = changeBehind(tools, (own) => toolset(mapTools(own, page), { read_result: reader }));

  // Another server's tools that only its user interface calls stay as they are.
  const forClients = clientsView(tools);
  if (forClients === tools) return shown;
  const unlisted = forClients.filter((tool) => !tools.get(tool.schema.name));
  return withClientsView(shown, toolset(shown, unlisted));
}
