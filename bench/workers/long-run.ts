import assert from "node:assert/strict";
import type { Toolset } from "toolsig";
import type { Entry } from "../harness/compiled.js";
import type { Call } from "../model/calls.js";
import { withTrailingComma, withUnknownKey } from "../model/slips.js";
import { settledHeap } from "./heap.js";
import { script } from "./script.js";

export interface LongRunJob {
  entry: Entry;
  calls: Call[];
  stages: number;
  callsPerStage: number;
}

await script(async ({ entry, calls, stages, callsPerStage }: LongRunJob): Promise<number[]> => {
  const tools: Toolset = (await import(entry.tools)).tools;
  // One signal outlives all the calls, so a listener left on it would show.
  const options = { signal: new AbortController().signal, timeoutMs: 60_000, onCall() {} };

  function send(serial: number): Promise<unknown> {
    const { name, text } = calls[serial % calls.length] as Call;
    const turn = serial % 53;
    if (turn === 0) return assert.rejects(tools.invoke(name, withUnknownKey(text).replace("limt", `key${serial}`)));
    if (turn === 1) return assert.rejects(tools.invoke(`${name}_${serial}`, text));
    if (turn === 2) return tools.invoke(name, withTrailingComma(text));
    return tools.invoke(name, text, turn < 13 ? options : undefined);
  }

  const heaps: number[] = [];
  for (let stage = 0; stage < stages; stage++) {
    for (let index = 0; index < callsPerStage; index++) await send(stage * callsPerStage + index);
    heaps.push(settledHeap());
  }
  return heaps;
});
