// An implementation that the tool's file does not import lends no guard, so `toolsig check` warns of it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyseOnClassic, analyseOnNative } from "./engines.js";

const FILES = {
  "unseen-tools.ts": `import { toolsOf } from "toolsig";
    export interface Store { /** Wipes */ wipe(id: string): void; /** Reads @destructive */ read(n: number): void }
    export const injected = (store: Store) => toolsOf(store, ["wipe", "read"]);
    const own: Store = { wipe() {}, read() {} };
    export const certain = toolsOf(own, ["wipe"]);`,
  "unseen-disk.ts": `import type { Store } from "./unseen-tools.js";
    export class Disk implements Store {
      /** @destructive */
      wipe(id: string) {}
      /** @destructive */
      read(n: number) {}
    }`,
};

test.for([analyseOnClassic, analyseOnNative])("names the guard that only such an implementation has", (run) => {
  const [{ diagnostics, advice }] = run(
    Object.fromEntries(Object.entries(FILES).map(([name, text]) => [join(import.meta.dirname, name), text])),
  );
  expect(diagnostics).toEqual([]);
  expect(advice).toMatchObject([
    { code: 77075, line: 3, message: expect.stringMatching(/wipe: .*`@destructive`.*unseen-disk/) },
  ]);
});
