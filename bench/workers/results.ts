import assert from "node:assert/strict";
import fastJsonStringify, { type Schema } from "fast-json-stringify";
import { type AnyTool, forOpenAI, toolset } from "toolsig";
import { mapValues } from "../harness/rounds.js";
import { over, serve } from "./serve.js";

interface Tools {
  list: AnyTool;
  store: { rows: unknown };
}

const rowsOf = (length: number, more?: object): object[] =>
  JSON.parse(
    JSON.stringify(
      Array.from({ length }, (_, id) => ({
        id,
        name: `Customer number ${id}`,
        email: `customer${id}@example.com`,
        ...more,
        active: id % 3 > 0,
        balance: id * 1.25,
        tags: ["new", `group-${id % 7}`],
        address: { city: "Oslo", zip: `0${100 + (id % 900)}` },
      })),
    ),
  );

function throughProvider({ list, store }: Tools): (rows: object[]) => Promise<unknown> {
  const { run } = forOpenAI(toolset(list));
  const reply = { choices: [{ message: { tool_calls: [{ id: "1", function: { name: "list", arguments: "{}" } }] } }] };
  const options = { limits: { resultLength: 2e7 } };
  return async (rows) => {
    store.rows = rows;
    return (await run(reply, options))[0]?.content;
  };
}

const WAYS = {
  "`JSON.stringify`": () => JSON.stringify,
  "fast-json-stringify"({ list }) {
    const stringify = fastJsonStringify(list.returns as Schema);
    return (rows) => {
      const text = stringify(rows);
      // Its text is a tree of pieces until it is first read, which sending it would do.
      text.charCodeAt(1);
      return text;
    };
  },
  "`run`": throughProvider,
  "`run`, dropping a column": throughProvider,
} satisfies Record<string, (tools: Tools) => (rows: object[]) => unknown>;

export interface ResultsJob {
  tools: string;
  way: keyof typeof WAYS;
  /** How many rows each operation writes. */
  sizes: Record<string, number>;
}

serve(async ({ tools, way, sizes }: ResultsJob) => {
  const write: (rows: object[]) => unknown = WAYS[way](await import(tools));
  const more = way === "`run`, dropping a column" ? { passwordHash: "secret" } : {};
  return {
    check: async () => assert.equal(await write(rowsOf(200, more)), JSON.stringify(rowsOf(200))),
    operations: mapValues(sizes, (length) => over([rowsOf(length, more)], write)),
  };
});
