import assert from "node:assert/strict";
import type { Entry } from "../harness/compiled.js";
import type { Call } from "../model/calls.js";
import { withFault } from "../model/values.js";
import { connect } from "./connect.js";
import { over, serve } from "./serve.js";

export interface InvokeJob {
  entry: Entry;
  calls: Call[];
  isFloor: boolean | undefined;
}

serve(async ({ entry, calls, isFloor }: InvokeJob) => {
  const { fromText, fromObject } = await connect(entry);
  const inputs = calls.map(({ name, text }) => ({ name, text, object: JSON.parse(text) }));

  async function checkWay(invoke: (name: string, text: string) => Promise<unknown>): Promise<void> {
    for (const { name, text, expected, faults } of calls) {
      assert.deepEqual(JSON.parse(JSON.stringify(await invoke(name, text))), JSON.parse(expected));
      for (const fault of faults) {
        await assert.rejects(invoke(name, withFault(text, fault)), `${name} ran with ${JSON.stringify(fault)}`);
      }
    }
  }

  return {
    async check() {
      if (isFloor) return;
      await checkWay(fromText);
      await checkWay((name, text) => fromObject(name, JSON.parse(text)));
    },
    operations: {
      text: over(inputs, ({ name, text }) => fromText(name, text)),
      ...(!isFloor && { object: over(inputs, ({ name, object }) => fromObject(name, object)) }),
    },
  };
});
