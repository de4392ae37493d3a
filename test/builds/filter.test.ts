import { mkdirSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Workspace } from "../../transformer/workspace/workspace.js";
import { type Consumer, createConsumer } from "../support/consumer.js";

let project: Consumer;
const workspace = new Workspace();
const mayHoldCalls = (text: string, file = "src/a.ts") => workspace.mayHoldCalls(project.path(file), text);

beforeAll(() => {
  project = createConsumer();
  project.write({
    "package.json": { name: "app", imports: { "#kit": "./src/renamed.js" }, exports: { "./kit": "./src/renamed.ts" } },
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "src/renamed.ts": 'export { tool as define, toolset, image } from "toolsig";\nexport const other = 1;',
    "src/star/index.ts": 'export * from "../renamed.js";\nexport * from "./cycle";',
    "src/star/cycle.ts": 'export * from "./index";',
    "src/space.ts": 'export * as sig from "toolsig";',
    "src/listed.ts": 'import { tool as t } from "toolsig";\nexport { t as make };',
    "src/constant.ts": 'import * as sig from "toolsig";\nexport const make = sig.tool;',
    "src/default.mts": 'import { schema } from "toolsig"\nexport default schema',
    "src/common.cjs": 'const { tool } = require("toolsig");\nmodule.exports = { make: tool };',
    "src/tools.ts": 'import { tool } from "toolsig";\n/** A tool, for example. */\nexport const a = tool(() => {});',
    "src/theirs.ts": 'export { tool } from "ai";',
    "packages/kit/package.json": { name: "@repo/kit", exports: { "./*": { types: "./src/*.ts" } } },
    "packages/kit/src/make.ts": 'export { tool as make } from "toolsig";',
    "packages/kit/src/plain.ts": "export const tool = 1;",
    "node_modules/ai/package.json": { name: "ai" },
    "node_modules/wrapper/package.json": { name: "wrapper", peerDependencies: { toolsig: "*" } },
  });
  mkdirSync(project.path("node_modules/@repo"));
  symlinkSync(project.path("packages/kit"), project.path("node_modules/@repo/kit"), "junction");
});
afterAll(() => project.remove());

test.each([
  'import { tool } from "toolsig"',
  "import{schema as s}from'toolsig'",
  'import {\r\n  type Int, // a "from" } here\r\n  /* } */ tool as 道具,\r\n} from /* why */ "toolsig"',
  'import sig, * as all from "toolsig"',
  'import sig from "toolsig"',
  'import { toolset } from "toolsig"',
  'import { toolsOf } from "toolsig"',
  'import { toolset } from "./star"',
  'import sig = require("toolsig")',
  "const { tool } = await import(`toolsig`)",
  'import { define } from "./renamed.js"',
  'import { define } from "./star"',
  'import * as kit from "@/star/cycle"',
  'import { define } from "#kit"',
  'import { define } from "app/kit"',
  'import { sig } from "./space"',
  'import { make } from "./listed"',
  'import { make } from "./constant"',
  'import type from "./default.mjs"',
  'const { make } = require("./common.cjs")',
  'import { make } from "@repo/kit/make"',
  'import { make } from "wrapper"',
])("looks closer at %s", (text) => {
  expect(mayHoldCalls(text)).toBe(true);
});

test.each([
  "const schema = tool(1)",
  'import { tool } from "ai"',
  'import { tool } from "./theirs"',
  'import { tool } from "@repo/kit/plain"',
  'import { ToolError, type tool } from "toolsig"',
  'import type { tool } from "toolsig"',
  'import toolsig from "toolsig/vite"',
  'export { tool } from "toolsig"',
  'import { other, image } from "./star"',
  'import * as tools from "./tools"',
  'import { tool } from "./nowhere"',
])("passes over %s", (text) => {
  expect(mayHoldCalls(text)).toBe(false);
});

test("passes over declarations and installed JavaScript, but not installed TypeScript", () => {
  const files = ["src/a.d.ts", "node_modules/wrapper/a.js", "node_modules/wrapper/a.ts"];
  expect(files.map((file) => mayHoldCalls('import { tool } from "toolsig"', file))).toEqual([false, false, true]);
});

test("notices when a barrel starts to export tool", () => {
  const text = 'import { tool } from "./moving"';
  project.write({ "src/moving.ts": 'export { tool } from "ai";' });
  expect(mayHoldCalls(text)).toBe(false);
  project.write({ "src/moving.ts": 'export { tool } from "toolsig";' });
  expect(mayHoldCalls(text)).toBe(true);
});

test("gets through text that would make a careless pattern backtrack", () => {
  const text = ["import ", "export {", "= "].map((start) => start + "/* a */ // b\n  ".repeat(20_000)).join("!");
  expect(mayHoldCalls(`${text}\nconst data = "${"A".repeat(5_000_000)}";`)).toBe(false);
});
