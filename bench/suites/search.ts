import { CONTESTANTS } from "../contestants.js";
import type { Definition } from "../drivers/driver.js";
import type { RankerName } from "../drivers/rankers.js";
import { runScript } from "../harness/commands.js";
import { atMost, count, duration, fromColumns, leastInBold, percent } from "../harness/figures.js";
import { race } from "../harness/race.js";
import type { Bench, Section, Suite, Target } from "../harness/suite.js";
import { readBfcl, readMcpTools } from "../model/outside.js";
import { generateTools } from "../model/tools.js";
import { crudModule } from "../sources/crud.js";
import type { PromptJob, PromptTokens } from "../workers/prompts.js";
import type { SearchJob } from "../workers/search.js";

const RANKERS: RankerName[] = ["toolsig", "AI SDK's `toolSearch`", "MiniSearch"];
/** The number of tools for which a search is to take 2% of the tokens. Its own cost does not grow with that number. */
const LONG_LIST = 500;

const PROMPTS = {
  json: "Every tool, as JSON",
  search: "`searchable`: its list and one answer",
  declarations: "`declarations`",
  aiSdk: "The types of `@ai-sdk/code-mode`",
  cloudflare: "The types of `@cloudflare/codemode`",
};

interface Part {
  table: Section["tables"][number];
  targets: Target[];
}

async function promptTokens(bench: Bench, generated: Definition[]): Promise<Part> {
  const countFor = (job: PromptJob): Promise<PromptTokens> => runScript(bench, "prompts", job);
  const lists = { generated: await countFor(generated.slice(0, LONG_LIST)) };
  if (bench.mcpTools) Object.assign(lists, { "real MCP": await countFor(readMcpTools(bench.mcpTools)) });
  const crud = await countFor(await bench.builder.module("crud", crudModule()));
  const columns = Object.entries({ ...lists, CRUD: crud }).map(([title, tokens]) => [
    `${tokens.tools} ${title} tools`,
    ...(Object.keys(PROMPTS) as (keyof typeof PROMPTS)[]).map((key) => count(tokens[key])),
  ]);
  const listTargets = Object.entries(lists).flatMap(([title, { tools, json, search, declarations }]) => [
    atMost(
      `A search's tokens, against ${LONG_LIST} ${title} tools`,
      search / ((json / tools) * LONG_LIST),
      0.02,
      percent,
    ),
    atMost(`\`declarations\` of ${title} tools, against JSON`, declarations / json, 0.72, percent),
  ]);
  const overPeer = crud.declarations / Math.min(crud.aiSdk, crud.cloudflare);
  return {
    table: fromColumns(["Tokens", ...Object.values(PROMPTS)], ...columns),
    targets: [...listTargets, atMost("`declarations` of a CRUD API, against the best peer", overPeer, 0.5, percent)],
  };
}

async function recallColumns(bench: Bench, folder: string): Promise<string[][]> {
  const sets = readBfcl(folder);
  const shares = await Promise.all(RANKERS.map((ranker) => runScript<number[]>(bench, "recall", { ranker, sets })));
  return sets.map(({ title, definitions }, set) => [
    `Recall@5 of ${definitions.length}, \`${title}\``,
    ...leastInBold(
      shares.map((each) => -(each[set] ?? Number.NaN)),
      (negated) => percent(-negated),
    ),
  ]);
}

async function ranking(bench: Bench, definitions: Definition[]): Promise<Part> {
  const queries = definitions.slice(0, 10).map(({ description = "" }) => description);
  const entrants = RANKERS.map((ranker) => {
    const job: SearchJob = { ranker, definitions, queries };
    return { label: ranker, worker: "search", job };
  });
  const timings = await race(bench, "ranking", entrants, 0);
  const timesOf = (operation: string): string[] =>
    leastInBold(
      RANKERS.map((ranker) => timings(ranker, operation)),
      duration,
    );
  const among = `among ${count(definitions.length)}`;
  return {
    table: fromColumns(
      ["Search", ...RANKERS],
      ...(bench.bfcl ? await recallColumns(bench, bench.bfcl) : []),
      [`One search ${among}`, ...timesOf("search")],
      ["Indexing and the first search", ...timesOf("first")],
    ),
    targets: [atMost(`One search ${among} tools`, timings("toolsig", "search"), 0.5, duration)],
  };
}

export const search: Suite = async (bench) => {
  const entry = await bench.builder.entry(CONTESTANTS.toolsig, generateTools(1000));
  const generated = await runScript<Definition[]>(bench, "list", entry);
  const parts = [await promptTokens(bench, generated), await ranking(bench, generated)];
  const aboutRecall =
    " Recall is the share of requests whose tool is among the first five found, on the Berkeley Function Calling " +
    "Leaderboard's questions. toolsig's ranking was tuned on those, and the others' were not.";
  return {
    title: "Many tools",
    method:
      "o200k tokens, where a search's are the mean of a search for each tool. The CRUD tools share their types, and " +
      `they alone have return types, which a search leaves out. Searches are timed on generated tools.${bench.bfcl ? aboutRecall : ""}`,
    tables: parts.map(({ table }) => table),
    targets: parts.flatMap(({ targets }) => targets),
  };
};
