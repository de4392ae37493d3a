// Which guards a library's declaration files would lose. These files belong to this repository, which is a library.
import { join } from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { createClassicEngine } from "../../transformer/engines/classic.js";
import { findStrippedGuard } from "../../transformer/find/stripped-guards.js";
import { classicProgram } from "./engines.js";

const LOST = [
  "/** @destructive */\nexport const wipe = (id: string) => id;",
  "/** @param n @maximum 5 */\nfunction pay(n: number) {}\nexport { pay as charge };",
  "/** @maximum 5 */\ntype Cents = number;\nexport default function (n: Cents) {}",
  "export class A {\n/** @destructive */\nwipe() {} }",
  "export const api = {\n/** @destructive */\nwipe() {} };",
  "export interface A { n: number; /** @minimum 1 */\n}",
  "export function pay(/** @internal */ force = false) {}",
  "export function wipe() { /** @destructive */ }",
];
const KEPT = [
  "/** @destructive */\nexport const wipe = tool((/** @maximum 5 */ n: number) => n);",
  "/** @destructive */\nexport const make = () => tool((n: number) => n);",
  "/** @destructive */\nexport function make() { return tool((n: number) => n); }",
  "/** @destructive */\nfunction wipe() {}\nexport const t = tool(wipe);",
  "/** @destructive false */\nexport function read() {}",
  "/** @internal */\nexport function helper() {}",
];
const pathOf = (source: string) => join(import.meta.dirname, `library-${[...LOST, ...KEPT].indexOf(source)}.ts`);
const files = [...LOST, ...KEPT].map((source) => [pathOf(source), `import { tool } from "toolsig";\n${source}`]);
const engine = createClassicEngine(ts as never, classicProgram(Object.fromEntries(files)) as never);

test.for(LOST)("%s", (source) => expect(findStrippedGuard(engine, [pathOf(source)])).toMatchObject([{ code: 77073 }]));
test.for(KEPT)("%s", (source) => expect(findStrippedGuard(engine, [pathOf(source)])).toEqual([]));
