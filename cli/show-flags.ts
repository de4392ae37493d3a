// The flags that change how a model is shown the tools and their results.
import { memoryStore } from "../runtime/paged/store.js";
import type { Toolset } from "../runtime/tools/toolset-types.js";

export interface ShowFlags {
  search?: boolean;
  paged?: boolean;
}

/** Gives a function that applies the flags. Its sets share one store, so that a handle outlives a reload. */
export async function showingBy(flags: ShowFlags): Promise<(tools: Toolset) => Toolset> {
  const searchable = flags.search && (await import("../runtime/search/index.js")).searchable;
  const paged = flags.paged && (await import("../runtime/paged/index.js")).paged;
  const store = memoryStore();
  return (given) => {
    const tools = paged ? paged(given, { store }) : given;
    return searchable ? searchable(tools) : tools;
  };
}
