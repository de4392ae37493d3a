import type { AnyTool } from "../call/any-tool.js";
import type { FunctionSchema } from "../json/schema.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { builtInTool } from "./gateway.js";
import { indexTools, type Search } from "./ranking/rank.js";

/** Gives the tools that suit a request, or their names, the best first. */
export type Rank = (query: string, tools: readonly AnyTool[], limit: number) => Ranked | PromiseLike<Ranked>;
type Ranked = readonly (AnyTool | string)[];

/** The second argument of `searchable`. */
export interface SearchOptions {
  /** The tools that are shown without a search, or their names. */
  always?: readonly (string | AnyTool)[] | undefined;
  /** How many tools a search gives. Default: 5. */
  limit?: number | undefined;
  /** Replaces the built-in ranking, as with embeddings. */
  rank?: Rank | undefined;
  /** Whether `forAnthropic` and `forOpenAIResponses` use their API's own way of loading tools. Default: `true`. */
  defer?: boolean | undefined;
}

/** A toolset, divided into what is always shown and what a search finds. */
export interface Finder {
  always: AnyTool[];
  hidden: AnyTool[];
  /** It gives a promise only where `rank` does. */
  search(query: string, limit?: number): AnyTool[] | Promise<AnyTool[]>;
}

const nameOf = (tool: string | AnyTool): string => (typeof tool === "string" ? tool : tool.schema.name);

export function createFinder(tools: AnyToolset, { always = [], limit: usualLimit = 5, rank }: SearchOptions): Finder {
  const shown = [...tools.pick(...always.map(nameOf))];
  const hidden = [...tools].filter((tool) => !shown.includes(tool));
  let builtIn: Search | undefined;
  function search(query: string, limit = usualLimit): ReturnType<Finder["search"]> {
    if (!rank) {
      builtIn ??= indexTools(hidden);
      return builtIn(query, limit);
    }
    // A ranking may know of more tools than this set has, as after `filter`.
    const own = (ranked: Ranked): AnyTool[] =>
      [...new Set(ranked.flatMap((each) => tools.get(nameOf(each)) ?? []))].slice(0, limit);
    const ranked = rank(query, hidden, limit);
    return "then" in ranked ? Promise.resolve(ranked).then(own) : own(ranked);
  }
  return { always: shown, hidden, search };
}

/** The same options for a set that may have lost some of the `always` tools. */
export const optionsWithin = <Options extends SearchOptions>(tools: AnyToolset, options: Options): Options => ({
  ...options,
  always: options.always?.filter((each) => tools.get(nameOf(each))),
});

export const SEARCH_SCHEMA: FunctionSchema = {
  name: "search_tools",
  description: "Finds more tools. Search before you conclude that no tool can do something.",
  parameters: {
    type: "object",
    properties: { query: { type: "string", description: "What the tool should do, in a few keywords, or its name" } },
    required: ["query"],
  },
};

/** `search_tools`, which shows what it finds with `show`. */
export const searchTool = ({ search }: Finder, show: (found: AnyTool[]) => string): AnyTool =>
  builtInTool(
    SEARCH_SCHEMA,
    async (query: string) => {
      const found = await search(query);
      return found.length > 0 ? show(found) : "No tool matches. Try other words.";
    },
    { hints: { readOnly: true } },
  );
