import type { AnyTool } from "../call/any-tool.js";
import type { Middleware } from "../call/types.js";
import { DEFERRED } from "../providers/deferred.js";
import { toolset } from "../tools/toolset.js";
import type { AnyToolset, Toolset } from "../tools/toolset-types.js";
import { callTool } from "./call-tool.js";
import { declarations } from "./declarations/declarations.js";
import { deferring } from "./deferring.js";
import { createFinder, optionsWithin, type Rank, type SearchOptions, searchTool } from "./finder.js";
import { standingFor } from "./gateway.js";

/** What `searchable` was given, for `codeMode`. */
export const SEARCHED: unique symbol = Symbol.for("toolsig.searched");

/** A toolset whose tools a model finds by searching. */
export interface SearchableToolset<C = unknown, Found = AnyTool[]> extends Toolset<C> {
  /** The tools that suit a request, the best first. */
  search(query: string, limit?: number): Found;
  pick(...names: string[]): SearchableToolset<C, Found>;
  filter(test: (tool: AnyTool) => unknown): SearchableToolset<C, Found>;
  use<Need = C>(middleware: Middleware<Need>): SearchableToolset<C & Need, Found>;
}

/**
 * Shows a model only the `always` tools, `search_tools` and `call_tool`, however many tools there are.
 * @example forOpenAI(searchable(tools, { always: ["getOrder"] }))
 */
export function searchable<C>(tools: Toolset<C>, options?: SearchOptions & { rank?: undefined }): SearchableToolset<C>;
export function searchable<C>(
  tools: Toolset<C>,
  options: SearchOptions & { rank?: Rank | undefined },
): SearchableToolset<C, AnyTool[] | Promise<AnyTool[]>>;
export function searchable(tools: AnyToolset, options: SearchOptions = {}): AnyToolset {
  const finder = createFinder(tools, options);
  const search = searchTool(finder, (found) => declarations(found, { returns: false }));
  const shown = toolset(finder.always, search, callTool(tools));
  // A model that has seen a declaration may well call that tool by its own name.
  const callable = toolset(tools, shown);
  return standingFor(shown, tools, (others) => searchable(others, optionsWithin(others, options)), {
    get: callable.get,
    invoke: callable.invoke,
    search: finder.search,
    [SEARCHED]: { tools, options },
    [DEFERRED]: options.defer === false ? undefined : deferring(finder),
  });
}
