import type { Entry } from "../harness/compiled.js";
import type { Call } from "../model/calls.js";
import { connect } from "./connect.js";
import { script } from "./script.js";

export interface ColdStart {
  ms: number;
  listed: number;
  result: unknown;
}

await script(async ({ entry, call }: { entry: Entry; call: Call }): Promise<ColdStart> => {
  const start = performance.now();
  const driver = await connect(entry);
  const definitions = await driver.list();
  const result = await driver.fromText(call.name, call.text);
  return { ms: performance.now() - start, listed: definitions.length, result };
});
