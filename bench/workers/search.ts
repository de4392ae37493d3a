import assert from "node:assert/strict";
import type { Definition } from "../drivers/driver.js";
import { LIMIT, RANKERS, type RankerName } from "../drivers/rankers.js";
import { over, serve } from "./serve.js";

export interface SearchJob {
  ranker: RankerName;
  definitions: Definition[];
  queries: string[];
}

serve(async ({ ranker, definitions, queries }: SearchJob) => {
  const index = await RANKERS[ranker](definitions);
  const search = index();
  return {
    async check() {
      for (const query of queries) assert.equal((await search(query)).length, LIMIT);
    },
    operations: { search: over(queries, search), first: over(queries.slice(0, 1), (query) => index()(query)) },
  };
});
