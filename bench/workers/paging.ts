// Times a paged tool on rows or text of one size.
import assert from "node:assert/strict";
import { openTool } from "../drivers/paged.js";
import { over, serve } from "./serve.js";

export interface PagingJob {
  kind: "rows" | "text";
  /** About how many characters the result has. */
  size: number;
}

function resultOf({ kind, size }: PagingJob): unknown {
  const rows = Array.from({ length: size / 100 }, (_, id) => ({
    id,
    name: `Customer number ${id}`,
    address: { city: "Oslo", zip: `0${100 + (id % 900)}` },
    open: id % 3 > 0,
  }));
  return kind === "rows" ? rows : rows.map((row) => `INFO sent ${JSON.stringify(row)}`).join("\n");
}

serve(async (job: PagingJob) => {
  const value = resultOf(job);
  const [plain, paged] = [openTool(false), openTool(true)];
  const preview = await paged.send(value);
  const read = (args: object): Promise<string> => paged.read(preview, args);
  const isLarge = preview.startsWith("[Preview");
  // Two searches take turns, since the last one is remembered.
  const searches = [{ search: 'number 42"' }, { search: 'number 43"' }];
  return {
    check: async () =>
      assert.match(isLarge ? await read(searches[0] as object) : preview, isLarge ? /^\[1 of 1/ : /Oslo/),
    operations: {
      plain: over([value], plain.send),
      paged: over([value], paged.send),
      ...(isLarge && { page: over([{ offset: job.size / 200 }], read), search: over(searches, read) }),
    },
  };
});
