import { existsSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLASSIC, createProject, NATIVE, NODE_TYPES, WEATHER, WEATHER_SCHEMA } from "../cli/support.js";

const TSX = { tsx: "node_modules/tsx" };
const COMPILE = ["compile", "src/main.ts", "--out", "out/deep/main.ts"];
const query = (comment: string) => `export interface Query {\n  /** ${comment} */\n  limit: number;\n}`;
const tsconfig = (types: string[]) => ({
  compilerOptions: { module: "nodenext", lib: ["es2022"], types, paths: { "@/*": ["./src/*"] } },
});
const APP = {
  "tsconfig.json": tsconfig([]),
  "src/query.ts": query("At most"),
  "src/plain.ts": "export const state = { loads: 0 };",
  "src/effect.ts": 'import { state } from "./plain.js";\nstate.loads++;',
  "src/note.txt": "note",
  "src/tools/weather.ts": WEATHER,
  "src/tools/index.ts": 'export * from "./weather.js";',
  "src/main.ts": `\uFEFF#!/usr/bin/env node\r
import { readFileSync } from "node:fs";\r
import { tool, toolset } from "toolsig";\r
import "./effect.js";\r
import { getWeather } from "@/tools/index.js";\r
/** Löscht 東京\r
 * @destructive */\r
const purge = tool((query: import("./query.js").Query) => "./plain.js" + query.limit);\r
const name = "plain";\r
console.log(JSON.stringify([\r
  toolset(getWeather, purge).schemas,\r
  purge({ limit: 1 }),\r
  (await import(\`./\${name}.js\`)).state,\r
  readFileSync(new URL("./note.txt", import.meta.url), "utf8"),\r
]));\r
`,
};

describe.each([
  ["7", NATIVE],
  ["6", CLASSIC],
])("on TypeScript %s", (_, packages) => {
  test("the copy runs with no plugin, from another folder, with the tools that it imports", () => {
    const project = createProject(APP, { ...packages, ...NODE_TYPES, ...TSX });
    project.write({ "tsconfig.json": tsconfig(["node"]) });
    expect(project.toolsig(COMPILE)).toMatchObject({ status: 0, stdout: "" });
    const { stdout, stderr } = project.node(["--import", "tsx", "out/deep/main.ts"]);
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject([
      [WEATHER_SCHEMA, { name: "purge", description: "Löscht 東京" }],
      "./plain.js1",
      { loads: 1 },
      "note",
    ]);
    expect(project.read("out/deep/main.ts").split("\n")).toHaveLength(APP["src/main.ts"].split("\n").length);
    expect(existsSync(project.path("src/plain.compiled.ts"))).toBe(false);

    // A host that compiles tools finds nothing to add to the copies, and their types are right.
    expect(project.node(["--import", "toolsig/register", "out/deep/main.ts"]).output).toBe(stdout);
    expect(project.toolsig(["check", "--skipLibCheck"])).toMatchObject({ status: 0, output: "" });
  });

  test("--watch follows a type's comment, outlives an error, and ends with its command", async () => {
    const project = createProject(APP, packages);
    const waiter = `fs.statSync("out/deep/main.ts"); console.log("started"); process.stdin.on("data", () => process.exit(7))`;
    const { child, seen, done } = project.start([...COMPILE, "--watch", "--", process.execPath, "-e", waiter]);
    const soon = (read: () => string) => expect.poll(read, { timeout: 60_000 });
    await soon(() => seen.stdout).toContain("started");
    project.write({ "src/query.ts": "export interface Query { limit: symbol }" });
    await soon(() => seen.stderr).toContain("error TS");
    project.write({ "src/query.ts": query("No more than") });
    await soon(() => project.read("out/deep/main.ts")).toContain("No more than");
    child.stdin?.write("\n");
    expect((await done).status).toBe(7);
  });
});

test("--check fails for a missing or stale copy, and a current one is not written again", () => {
  const project = createProject(APP);
  const check = () => project.toolsig([...COMPILE, "--check"]);
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining("does not exist") });
  project.toolsig(COMPILE);
  const written = statSync(project.path("out/deep/main.ts")).mtimeMs;
  expect([check().status, project.toolsig(COMPILE).output]).toEqual([0, ""]);
  project.write({ "src/tools/weather.ts": WEATHER.replace("current", "latest") });
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringMatching(/weather.compiled.ts is out of.*latest/s) });
  expect(statSync(project.path("out/deep/main.ts")).mtimeMs).toBe(written);
});

test.each([
  [["src/main.ts", "--out", "src/main.ts"], {}, 2, "was not written by toolsig compile"],
  [["src/main.ts", "--out", "src/plain.ts", "--watch"], {}, 2, "was not written by toolsig compile"],
  [COMPILE.slice(1), { "src/tools/index.compiled.ts": "// Mine" }, 2, "index.compiled.ts was not written by"],
  [["src/main.ts", "--out", "src/tools/index.compiled.ts"], {}, 2, "Choose another name"],
  [["src/main.ts", "--out", "out/main.js"], {}, 2, "must end in .ts"],
  [[...COMPILE.slice(1), "src/plain.ts"], {}, 2, "takes one file"],
  [COMPILE.slice(1), { "src/query.ts": "export type Query = symbol;" }, 1, "error TS"],
])("%j with %j writes nothing", (args, changes, status, message) => {
  const files = { ...APP, ...changes };
  const project = createProject(files);
  expect(project.toolsig(["compile", ...args])).toMatchObject({ status, stderr: expect.stringContaining(message) });
  for (const [file, text] of Object.entries(files)) if (file.startsWith("src")) expect(project.read(file)).toBe(text);
  expect(["out", "src/tools/weather.compiled.ts"].map(project.path).filter(existsSync)).toEqual([]);
});
