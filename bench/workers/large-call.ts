import assert from "node:assert/strict";
import { GCProfiler } from "node:v8";
import type { Driver } from "../drivers/driver.js";
import type { Entry } from "../harness/compiled.js";
import type { Cost } from "../harness/growth.js";
import { median } from "../harness/rounds.js";
import { orderCall } from "../model/order.js";
import { withTrailingComma } from "../model/slips.js";
import { connect } from "./connect.js";
import { settledHeap } from "./heap.js";
import { script } from "./script.js";

const PATHS = {
  "`JSON.parse` alone": (_, __, text) => async () => JSON.parse(text),
  "From text": (driver, name, text) => () => driver.fromText(name, text),
  "From an object"(driver, name, text) {
    const args = JSON.parse(text);
    return () => driver.fromObject(name, args);
  },
  "From text that needs repair"(driver, name, text) {
    const sent = withTrailingComma(text);
    return () => driver.fromText(name, sent);
  },
} satisfies Record<string, (driver: Driver, name: string, text: string) => () => Promise<unknown>>;

export interface LargeCallJob {
  entry: Entry;
  path: keyof typeof PATHS;
  bytes: number;
  /** How many calls to make for each timing. */
  repeats: number;
}

/** The heap is at its fullest either just before a collection or at the end. */
async function peakOf(send: () => Promise<unknown>): Promise<number> {
  const before = settledHeap();
  const profiler = new GCProfiler();
  profiler.start();
  await send();
  const after = process.memoryUsage().heapUsed;
  const peaks = profiler.stop().statistics.map(({ beforeGC }) => beforeGC.heapStatistics.usedHeapSize);
  return Math.max(after, ...peaks) - before;
}

await script(async ({ entry, path, bytes, repeats }: LargeCallJob): Promise<Cost> => {
  const { name, text, expected } = orderCall(bytes);
  const send = PATHS[path](await connect(entry), name, text);
  assert.equal(JSON.stringify(await send()), path === "`JSON.parse` alone" ? text : expected);
  const samples: number[] = [];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    for (let repeat = 0; repeat < repeats; repeat++) await send();
    samples.push((performance.now() - start) / repeats);
  }
  return { ms: median(samples), peakBytes: await peakOf(send) };
});
