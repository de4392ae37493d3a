// The tools of a database's tables, whose rows link to each other, so that each result's type reaches all the others.
import type { Files } from "../harness/projects.js";
import { seededRandom } from "../model/random.js";
import { TOOLS_PER_FILE } from "./source.js";

const LINKS_PER_TABLE = 3;

const SHARED = `export interface Money { /** In the smallest unit */ amount: number; currency: "USD" | "EUR" | "GBP" }
export interface Paging { /** From the last page */ cursor?: string; /** @minimum 1 */ limit?: number }`;

const table = (index: number, links: number[]): string => `/** A row of table ${index} */
export interface Row${index} {
  id: string;
  /** Shown in lists */
  title${index}: string;
  status: "draft" | "live" | "archived";
  total: Money;
  createdAt: Date;
  ${links.map((other, at) => `link${at}?: Row${other}${at === 0 ? "[]" : ""};`).join("\n  ")}
}`;

const listTool = (index: number): string => `/** Lists the rows of table ${index} */
export const list${index} = tool(async (search: string, paging?: db.Paging): Promise<db.Row${index}[]> => []);`;

/** One tool for each table. `src/index.ts` exports them all. */
export function linkedFiles(tables: number): Files {
  const random = seededRandom();
  const indexes = Array.from({ length: tables }, (_, index) => index);
  const types = indexes.map((index) =>
    table(index, [(index + 1) % tables, ...random.sample(indexes, LINKS_PER_TABLE - 1)]),
  );
  const firsts = indexes.filter((index) => index % TOOLS_PER_FILE === 0);
  const header = 'import { tool } from "toolsig";\nimport type * as db from "./db.js";';
  const parts = firsts.map((first) => [
    `src/part${first}.ts`,
    [header, ...indexes.slice(first, first + TOOLS_PER_FILE).map(listTool)].join("\n"),
  ]);
  return {
    ...Object.fromEntries(parts),
    "src/db.ts": [SHARED, ...types].join("\n"),
    "src/index.ts": firsts.map((first) => `export * from "./part${first}.js";`).join("\n"),
  };
}
