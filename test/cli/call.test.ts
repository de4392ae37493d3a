import { describe, expect, test } from "vitest";
import { BIN, createProject, createQuickProject, NATIVE, NODE_TYPES, WEATHER } from "./support.js";

const BOSTON = '{"location":"Boston","temperature":72,"unit":"fahrenheit"}\n';
const IMPORTS = 'import { type Context, tool, ToolError } from "toolsig";\n';

test("takes JSON as an argument or on standard input, or call strings", () => {
  const project = createProject({ "tools.ts": WEATHER });
  const call = (args: string[], input?: string) => project.toolsig(["call", "tools.ts", ...args], input);
  const answer = { status: 0, stdout: BOSTON, stderr: "" };
  expect(call(["getWeather", '{"location":"Boston"}'])).toMatchObject(answer);
  expect(call(["getWeather"], '\uFEFF{\r\n"location":"Boston"}\r\n')).toMatchObject(answer);
  expect(call(["getWeather(location='Boston')"])).toMatchObject(answer);
  expect(call(["-"], "[getWeather('Boston'), getWeather(location='Boston')]").stdout).toBe(BOSTON + BOSTON);
});

test("a call that is refused exits with 3 and says why", () => {
  const project = createQuickProject({ "tools.ts": WEATHER });
  for (const [args, message] of [
    [["getWeather", '{"locaton":"Boston"}'], /invalid_arguments.*location/s],
    [["getWeather", '{"location":"Bos'], /truncated/],
    [["getWether"], /unknown_tool.*getWeather/],
    [["It is sunny (I think)"], /holds no call/],
  ] as const) {
    expect(project.toolsig(["call", "tools.ts", ...args])).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  }
  const latin1 = Buffer.from('{"location":"Zürich"}', "latin1");
  expect(project.toolsig(["call", "tools.ts", "getWeather"], latin1)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not UTF-8"),
  });
});

test("logs go to standard error, approval and context come from options, and open handles do not hold it up", () => {
  const project = createProject({
    "tools.ts": `${IMPORTS}console.log("loading");
setInterval(() => {}, 1000);
/** @destructive */
export const wipe = tool((ctx: Context<{ user: string }>) => (process.stdout.write("wiping\\n"), { by: ctx.user, rows: 5n }));
export const sad = tool(() => { throw new ToolError("Not today."); });`,
  });
  const args = ["call", "tools.ts", "wipe", "--context", '{"user":"ann"}'];
  expect(project.toolsig(args)).toMatchObject({ status: 3, stderr: expect.not.stringContaining("wiping") });
  expect(project.toolsig([...args, "--yes"])).toMatchObject({
    status: 0,
    stdout: '{"by":"ann","rows":"5"}\n',
    stderr: "loading\nwiping\n",
  });
  expect(project.toolsig(["call", "tools.ts", "sad"])).toMatchObject({
    status: 1,
    stderr: "loading\ntoolsig: failed: Not today.\n",
  });
});

test("private fields stay out of each tool's result", () => {
  const project = createQuickProject({
    "tools.ts": `${IMPORTS}class User { name = "ann"; private token = "secret"; }
class Pass { token = "public"; }
export const user = tool(() => new User());
export const pass = tool(() => new Pass());`,
  });
  expect(project.toolsig(["call", "tools.ts", "[pass(), user()]"]).stdout).toBe('{"token":"public"}\n{"name":"ann"}\n');
  expect(project.toolsig(["call", "tools.ts", "user", "{}"]).stdout).toBe('{"name":"ann"}\n');
  expect(project.toolsig(["provide", "tools.ts", "user"], "{}").stdout).toBe('{"name":"ann"}\n');
});

test("a missing package, or a promise that never settles, is one message and a failure", () => {
  const project = createProject({
    "missing.ts": `import "absent";\n${WEATHER}`,
    "stuck.ts": `${IMPORTS}export const getWeather = tool(() => new Promise<never>(() => {}));`,
  });
  const call = (file: string) => project.toolsig(["call", file, "getWeather"]);
  expect(call("missing.ts")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Cannot find package 'absent'.*\n$/),
  });
  expect(call("stuck.ts")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^toolsig: .*nothing can settle.*\n$/),
  });
});

describe.each(["module", "commonjs"])("in a package of type %s", (type) => {
  const files = {
    "package.json": { type, imports: { "#own": "./src/own.ts" } },
    "tsconfig.json": {
      compilerOptions: { module: "preserve", lib: ["es2022"], types: ["node"], paths: { "@/*": ["./src/*"] } },
    },
    "node_modules/dual/package.json": { name: "dual", exports: { import: "./a.mjs", require: "./a.cjs" } },
    "node_modules/dual/a.mjs": 'export const kind = "module";',
    "node_modules/dual/a.cjs": 'exports.kind = "commonjs";',
    "src/own.ts": 'export const own = "own";',
    "src/plain.cjs": "exports.plain = __filename;",
    "src/limit.ts": "/** @maximum 5 */\nexport type Limit = number;",
    "src/deep/where.ts":
      'import { name } from "../tools";\nexport const where = import.meta.url;\nexport const cycle = () => name;\nexport function fail(): never {\n  throw new Error("inner");\n}',
    "src/tools.ts": `${IMPORTS}import { kind } from "dual";
import { own } from "#own";
import { cycle, fail, where } from "@/deep/where";
import type { Limit } from "./limit.js";
import { plain } from "./plain.cjs";
export const name = "tools";
export const look = tool((top?: Limit): unknown => ({ kind, own, where, plain, cycle: cycle(), folder: import.meta.dirname }));
export const crash = tool(() => { fail(); });`,
  };

  test("modules behave as they do in place, on a second call too", () => {
    const project = createProject(files, { ...NATIVE, ...NODE_TYPES });
    const look = () => JSON.parse(project.toolsig(["call", "src/tools.ts", "look"]).output);
    const first = look();
    expect(first).toMatchObject({ kind: type, own: "own", cycle: "tools" });
    expect([first.where, first.plain, first.folder].join()).toMatch(
      /^file:.*\/src\/deep\/where\.ts,.*src.plain\.cjs,.*src$/,
    );
    expect(look()).toEqual(first);
    const { status, stderr } = project.toolsig(["call", "src/tools.ts", "crash"]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/Error: inner\n.*deep.where\.ts:5:9\).*\n.*src.tools\.ts:9:3\d\)/),
    ]);
  });

  test("an edit to code, a type's comment or a package is seen", () => {
    const project = createProject(files, { ...NATIVE, ...NODE_TYPES });
    const look = () => project.toolsig(["call", "src/tools.ts", "look", '{"top":7}']).output;
    expect([look(), look()]).toEqual([
      expect.stringContaining("invalid_arguments"),
      expect.stringContaining("invalid_arguments"),
    ]);
    project.write({ "src/limit.ts": files["src/limit.ts"].replace("5", "9") });
    expect(look()).toContain('"own":"own"');
    project.write({ "src/own.ts": 'export const own = "new";' });
    expect(look()).toContain('"own":"new"');
    project.write({
      "node_modules/dual/package.json": { name: "dual", exports: "./b.cjs" },
      "node_modules/dual/b.cjs": 'exports.kind = "b";',
    });
    expect(look()).toContain('"kind":"b"');
  });

  test("an import that is computed gets the same instance of a TypeScript module", () => {
    const project = createProject({
      "package.json": { type },
      "state.ts": "export const state: string[] = [];",
      "tools.ts": `${IMPORTS}import { state } from "./state.js";
export const load = tool(async (file: string) => (await import("./" + file)).state === state);`,
    });
    for (const _ of [1, 2])
      expect(project.toolsig(["call", "tools.ts", "load", '{"file":"state.js"}']).output).toBe("true\n");
  });
});

test("top-level await, lazy imports, JSON and odd file names work, with first calls racing", async () => {
  const project = createProject({
    "my tools #1/data.json": { n: 2 },
    "my tools #1/lazy é.ts": "export const lazy = 3;",
    "my tools #1/tools.ts": `${IMPORTS}import data from "./data.json" with { type: "json" };
const one = await Promise.resolve(1);
export const sum = tool(async () => one + data.n + (await import("./lazy é.js")).lazy);`,
  });
  const racing = [1, 2, 3].map(() => project.start(["call", "my tools #1/tools.ts", "sum", "{}"]).done);
  expect((await Promise.all(racing)).map(({ output }) => output)).toEqual(["6\n", "6\n", "6\n"]);
  expect(project.node([BIN, "call", "my tools #1/tools.ts", "sum", "{}"]).output).toBe("6\n");
});

test("a missing context, or an import that Node refuses, is one line", () => {
  const project = createQuickProject({
    "context.ts": `${IMPORTS}export const getWeather = tool((ctx: Context<{ user: string }>) => ctx.user);`,
    "private.ts": `import "toolsig/private";\n${WEATHER}`,
    "json.ts": `import "./package.json";\n${WEATHER}`,
  });
  for (const [file, status, stderr] of [
    ["context.ts", 2, /^toolsig: .*--context.*\n$/],
    ["private.ts", 1, /^Package subpath .*\n$/],
    ["json.ts", 1, /^Module .* needs an import attribute.*\n$/],
  ] as const) {
    expect(project.toolsig(["call", file, "getWeather"])).toMatchObject({
      status,
      stderr: expect.stringMatching(stderr),
    });
  }
});

test("with no compiler, each command gives one message with the command that installs one", () => {
  const project = createProject({ "tools.ts": WEATHER }, {});
  for (const args of [
    ["call", "tools.ts", "getWeather"],
    ["list", "tools.ts"],
  ]) {
    expect(project.toolsig(args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^toolsig: .*\n {2}npm install -D ts-morph\n$/),
    });
  }
});

test("an MCP result is printed as its data, or fails", () => {
  const project = createQuickProject({
    "tools.ts": `${IMPORTS}export const get = tool((isError: boolean) =>
      ({ content: [{ type: "text", text: "Said." }], structuredContent: { id: 1 }, isError }));`,
  });
  const get = (isError: boolean) => project.toolsig(["call", "tools.ts", "get", JSON.stringify({ isError })]);
  expect(get(false)).toMatchObject({ status: 0, stdout: '{"id":1}\n', stderr: "" });
  expect(get(true)).toMatchObject({ status: 1, stderr: expect.stringContaining("failed: Said.") });
});
