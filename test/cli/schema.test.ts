import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { TS_MORPH } from "../builds/support/host-checks.js";
import { createProject, createQuickProject, NATIVE, WEATHER, WEATHER_SCHEMA } from "./support.js";

const IMPORTS = 'import { fromSchema, tool, toolset } from "toolsig";\n';

test("list shows each tool's parameters and cost, and names those with no description", () => {
  const tools = `${WEATHER}export const ping = tool(() => 1);`;
  expect(createProject({ "tools.ts": tools }).toolsig(["list", "tools.ts"]).stdout).toBe(
    [
      "TOOL        ~TOKENS  PARAMETERS",
      'getWeather       80  location: string, unit?: "celsius" | "fahrenheit"',
      "ping             16",
      "2 in all         96",
      "",
      "Tools with no description: ping\n",
    ].join("\n"),
  );
});

test.each([
  ["functions", [WEATHER_SCHEMA]],
  ["openai", [{ type: "function", function: WEATHER_SCHEMA }]],
  ["openai-responses", [{ type: "function", ...WEATHER_SCHEMA, strict: false }]],
  ["anthropic", [{ name: "getWeather", input_schema: WEATHER_SCHEMA.parameters }]],
  ["gemini", [{ functionDeclarations: [{ name: "getWeather" }] }]],
  ["bedrock", [{ toolSpec: { name: "getWeather" } }]],
  ["ollama", [{ type: "function", function: { name: "getWeather" } }]],
  ["gorilla", [{ api_call: "getWeather", ...WEATHER_SCHEMA }]],
])("--format %s", (format, expected) => {
  const { stdout } = createQuickProject({ "tools.ts": WEATHER }).toolsig(["schema", "tools.ts", "--format", format]);
  expect(JSON.parse(stdout)).toMatchObject(expected);
});

describe.each([
  ["TypeScript 7", NATIVE],
  ["ts-morph", TS_MORPH],
])("with %s", (_, packages) => {
  test("reading finds what running finds, and runs nothing", () => {
    const project = createQuickProject(
      {
        "weather.ts": WEATHER,
        "hidden.ts": `${IMPORTS}export const hidden = tool(() => 1);`,
        "billing.ts": `${IMPORTS}export const refund = tool((id: string) => id);\nexport const helper = () => 1;\nexport type T = 1;`,
        "star.ts": `${IMPORTS}export const starred = tool(() => 1);\nexport default tool(() => 2, { name: "byDefault" });`,
        "tools.ts": `${IMPORTS}import * as billing from "./billing.js";
import byDefault from "./star.js";
export { getWeather as renamed } from "./weather.js";
export * from "./star.js";
export type { hidden } from "./hidden.js";
await import("node:fs" as string).then((fs) => fs.writeFileSync("ran", ""));
const SHELVES = ["a", "b"];
const shared = { description: "Finds " + "a book", timeoutMs: Date.now(), needsApproval: () => true };
const find = tool((shelf: string, top?: number) => shelf, { ...shared, strict: true, parameters: { shelf: { enum: SHELVES } } });
const unexported = tool(() => 0);
const api = { inner: tool(() => 3), other: 4 };
const more = [api.inner, tool(() => 5, { name: "inline" })] as const;
export const set = toolset(billing, [find, ...more], { byDefault }, toolset(find));
export const written = fromSchema({ name: "written", parameters: { type: "object", properties: {} } }, () => 1);
export const notATool = new Date();
export default find;`,
      },
      packages,
    );
    const read = project.toolsig(["schema", "tools.ts"]);
    expect([read.stderr, existsSync(project.path("ran"))]).toEqual(["", false]);
    const definitions = JSON.parse(read.stdout).map((definition) => definition.function);
    expect(definitions.map(({ name }) => name)).toEqual([
      "byDefault",
      "find",
      "getWeather",
      "inline",
      "inner",
      "refund",
      "starred",
      "written",
    ]);
    expect(definitions[1]).toMatchObject({
      description: "Finds a book",
      strict: true,
      parameters: { properties: { shelf: { enum: ["a", "b"] } } },
    });
    expect(project.toolsig(["schema", "tools.ts", "--run"]).stdout).toBe(read.stdout);
  });

  test("reads export =", () => {
    const project = createQuickProject(
      { "tools.cts": `${IMPORTS}const ping = tool(() => 1);\nexport = { ping };` },
      packages,
    );
    expect(project.toolsig(["list", "tools.cts"]).output).toMatch(/^ping /m);
  });

  test("reports a module that it cannot find", () => {
    const project = createQuickProject({ "tools.ts": `${WEATHER}export * from "./gone.js";` }, packages);
    expect(project.toolsig(["list", "tools.ts"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("./gone.js"),
    });
  });

  test("reports each value that is known only at run time", () => {
    const source = `${IMPORTS}const shelves: string[] = ["a"];
shelves.push("b");
let label = "x";
const all = [tool(() => 1, { name: "first" })];
all.push(tool(() => 2, { name: "second" }));
const make = () => tool(() => 3, { name: "made" });
export const a = tool((shelf: string) => shelf, { parameters: { shelf: { enum: shelves } } });
export const b = tool(() => 1, { description: label });
export const c = toolset(all);
export const d = make();
export const e = Math.random() < 2 ? tool(() => 1, { name: "e" }) : undefined;`;
    const project = createQuickProject({ "tools.ts": source }, packages);
    const { status, stdout, stderr } = project.toolsig(["schema", "tools.ts"]);
    expect([status, stdout, stderr.match(/(?<=tools\.ts:)\d+/g)]).toEqual([1, "", ["8", "9", "10", "11", "12"]]);
    expect(project.toolsig(["list", "tools.ts", "--run"]).stdout).toMatch(/shelf: "a" \| "b".*6 in all/s);
  });
});

test("--check passes on a current file, however it is laid out, and shows a diff otherwise", () => {
  const project = createQuickProject({ "tools.ts": WEATHER });
  const args = ["schema", "tools.ts", "--out", "out/tools.json"];
  expect(project.toolsig([...args, "--check"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not exist"),
  });
  expect(project.toolsig(args)).toMatchObject({ status: 0, output: "" });
  const saved = `\uFEFF${JSON.stringify(JSON.parse(project.read("out/tools.json")), null, "\t").replaceAll("\n", "\r\n")}`;
  project.write({ "out/tools.json": saved });
  expect(project.toolsig([...args, "--check"])).toMatchObject({ status: 0, output: "" });
  project.write({ "tools.ts": WEATHER.replace("current", "future") });
  const stderr = expect.stringMatching(/^-.*the current weather.*\n\+.*the future weather/m);
  expect(project.toolsig([...args, "--check"])).toMatchObject({ status: 1, stderr });
  expect(project.read("out/tools.json")).toBe(saved);
});

test("a .ts module imports nothing, and has the types that the SDKs ask for", () => {
  const project = createProject(
    {
      "tools.ts": `${WEATHER}export const odd = tool((__proto__: string) => 1);`,
      "use.ts": `import type Anthropic from "@anthropic-ai/sdk";
import type OpenAI from "openai";
import { tools as anthropic } from "./anthropic.js";
import { tools } from "./openai.js";
const forOpenAI: OpenAI.ChatCompletionTool[] = tools;
const forAnthropic: Anthropic.Tool[] = anthropic;
const name: "getWeather" = tools[0].function.name;
console.log(Object.keys(tools[1].function.parameters.properties), tools[0].function.strict);`,
      "tsconfig.json": {
        compilerOptions: { module: "nodenext", skipLibCheck: true, outDir: "dist" },
        files: ["use.ts"],
      },
    },
    { ...NATIVE, openai: "node_modules/openai", "@anthropic-ai/sdk": "node_modules/@anthropic-ai/sdk" },
  );
  project.toolsig(["schema", "tools.ts", "--strict", "--out", "openai.ts"]);
  project.toolsig(["schema", "tools.ts", "--format", "anthropic", "--out", "anthropic.ts"]);
  expect(project.read("openai.ts")).not.toContain("import");
  expect(project.node(["node_modules/typescript/bin/tsc"]).output).toBe("");
  expect(project.node(["dist/use.js"], { env: project.env }).output).toBe("[ '__proto__' ] true\n");
});

test("--out never replaces a source file, a project's settings or other data", () => {
  const project = createQuickProject({ "tools.ts": WEATHER, "words.json": ["a"], "users.json": [{ name: "Ann" }] });
  for (const file of ["tools.ts", "package.json", "words.json", "users.json"]) {
    const before = project.read(file);
    expect([project.toolsig(["schema", "tools.ts", "--out", file]).status, project.read(file)]).toEqual([2, before]);
  }
});

test("--out replaces an earlier output in any format", () => {
  const project = createQuickProject({ "tools.ts": `${IMPORTS}export const ping = tool(() => 1);`, "out.json": [] });
  for (const format of ["gemini", "bedrock", "anthropic", "gorilla", "openai", "functions"]) {
    expect(project.toolsig(["schema", "tools.ts", "--format", format, "--out", "out.json"]).output).toBe("");
  }
});

describe.each([
  ["TypeScript 7", NATIVE],
  ["ts-morph", TS_MORPH],
])("CommonJS written in JavaScript, with %s", (_, packages) => {
  const start =
    'const { tool } = require("toolsig");\n/** @param {number} a */\nconst echo = tool(/** @returns {unknown} */ (a) => a);\n';

  test("is read where module.exports is set once, and otherwise needs --run", () => {
    const project = createQuickProject(
      { "whole.cjs": `${start}module.exports = { echo };`, "parts.cjs": `${start}exports.echo = echo;` },
      packages,
    );
    expect(project.toolsig(["list", "whole.cjs"]).output).toMatch(/^echo .* a: number$/m);
    expect(project.toolsig(["list", "parts.cjs"]).stderr).toMatch(/parts.cjs:4:1.*--run/s);
  });
});

test("--format contract fails its check once an approval is lost or a result grows", () => {
  const source = (tag: string, result: string) =>
    `${IMPORTS}/** ${tag} */\nexport const refund = tool((id: string): ${result} => JSON.parse(id), { check: (id) => id !== "" });`;
  const project = createQuickProject({ "tools.ts": source("@destructive", "{ id: string }") });
  const command = ["schema", "tools.ts", "--format", "contract", "--out", "contract.json"];
  project.toolsig(command);
  expect(JSON.parse(project.read("contract.json"))).toMatchObject([
    { name: "refund", needsApproval: true, hasCheck: true },
  ]);
  expect(project.toolsig([...command, "--check", "--run"]).status).toBe(0);
  for (const changed of [source("", "{ id: string }"), source("@destructive", "{ id: string; hash: string }")]) {
    project.write({ "tools.ts": changed });
    expect(project.toolsig([...command, "--check"]).status).toBe(1);
  }
});

test("--format types gives the input of a positional tool, and the output that a user interface gets", () => {
  const project = createQuickProject({
    "tools.ts": `${IMPORTS}interface Booking { at: Date }
      export const book = tool((seats: number, note = ""): Booking => ({ at: new Date(seats + note) }), { toModel: () => "Booked" });`,
  });
  expect(
    project.toolsig(["schema", "tools.ts", "--format", "types"]).stdout,
  ).toBe(`// Generated by \`toolsig schema\`. Do not edit.
export interface Booking{/** @format date-time */ at:string}
export type Tools = {
  book: { input: {seats:number;/** @default "" */ note?:string}; output: Booking };
};
`);
});

test("a derived toolset asks for --run", () => {
  const project = createQuickProject({
    "tools.ts": `${IMPORTS}const a = tool(() => 1);\nexport const all = toolset({ a }).prefix("my_");`,
  });
  expect(project.toolsig(["schema", "tools.ts"]).stderr).toContain("--run");
  expect(project.toolsig(["schema", "tools.ts", "--run"]).stdout).toContain('"my_a"');
});
