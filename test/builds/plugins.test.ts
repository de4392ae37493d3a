// What the bundler plugins do beyond the checks that every host passes.
import { symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createConsumer } from "../support/consumer.js";
import { documented, extending } from "./support/documented.js";
import { NATIVE, RUN_OUTPUT } from "./support/host-checks.js";
import { NO_SPAWN, runAll } from "./support/processes.js";

const VITE_BUILD = ["node", "node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"];
const TOOL = 'import { tool } from "toolsig";\n';

function setUp(files: Record<string, string | object>, typescript: object = NATIVE) {
  const project = createConsumer({ ...typescript, vite: "node_modules/vite", esbuild: "node_modules/esbuild" });
  onTestFinished(project.remove);
  project.write({
    ...extending("vite.config.js", 'build: { ssr: "src/main.ts" }'),
    "build.js": documented("// build.js"),
    ...files,
  });
  return project;
}

test("compiles a linked package's raw TypeScript under its own config", () => {
  const project = setUp({
    "tools/package.json": { name: "tools", type: "module", exports: "./index.ts" },
    "tools/tsconfig.json": { compilerOptions: { module: "preserve", paths: { own: ["./own.ts"] } } },
    "tools/own.ts": "export type Own = boolean;",
    "tools/index.ts": `${TOOL}import type { Own } from "own";\nexport const t = tool((a: Own) => a);`,
    "src/main.ts": 'import { t } from "tools";\nconsole.log(t.schema.parameters.properties.a.type);',
  });
  symlinkSync(project.path("tools"), project.path("node_modules/tools"), "junction");
  expect(runAll(project.root, [VITE_BUILD, RUN_OUTPUT])).toEqual({ status: 0, output: "boolean\n" });
});

test.each([
  ["Vite", VITE_BUILD],
  ["esbuild", ["node", "build.js"]],
  ["register", ["node", "--import", "toolsig/register", "src/main.ts"]],
])("%s prints a warning and goes on, on a second run too", (_name, command) => {
  const { root } = setUp({
    "src/main.ts": `${TOOL}/** @param nobody Who? */\nexport const t = tool((a: string) => a);`,
  });
  for (const _run of [1, 2]) {
    const output = expect.stringMatching(/main\.ts:\d+:\d+ - warning TS\d+.*nobody/);
    expect(runAll(root, [command])).toEqual({ status: 0, output });
  }
});

test("a second Vite run starts no compiler, until a type is edited", () => {
  const { root, write } = setUp({
    "src/id.ts": "export type Id = string;",
    "src/main.ts": `${TOOL}import type { Id } from "./id";\nconsole.log(tool(function f(id: Id) {}).schema.parameters.properties.id.type);`,
    "no-spawn.cjs": NO_SPAWN,
  });
  const withoutCompiler = ["node", "--require", "./no-spawn.cjs", ...VITE_BUILD.slice(1)];
  expect(runAll(root, [VITE_BUILD, withoutCompiler, RUN_OUTPUT])).toEqual({ status: 0, output: "string\n" });
  write({ "src/id.ts": "export type Id = number;" });
  expect(runAll(root, [withoutCompiler]).output).toContain("a compiler was started");
  expect(runAll(root, [VITE_BUILD, RUN_OUTPUT])).toEqual({ status: 0, output: "number\n" });
});

test("leaves a file that is imported as text alone, and may be listed twice", () => {
  const source = `${TOOL}export const t = tool((a: string) => a);`;
  const { root } = setUp({
    "vite.config.js":
      'import toolsig from "toolsig/vite";\nexport default { plugins: [toolsig(), toolsig()], build: { ssr: "src/main.ts" } };',
    "src/tools.ts": source,
    "src/main.ts":
      'import text from "./tools.ts?raw";\nimport { t } from "./tools";\nconsole.log(t.schema.name, text);',
  });
  expect(runAll(root, [VITE_BUILD, RUN_OUTPUT])).toEqual({ status: 0, output: `t ${source}\n` });
});

test("starts no compiler for a project with no tools", () => {
  const { root } = setUp(
    {
      "node_modules/typescript/package.json": { name: "typescript", version: "7.1.0" },
      "src/theirs.ts": "export const tool = (schema: string) => schema;",
      "src/main.ts": 'import { tool } from "./theirs";\nconsole.log(tool("built"));',
    },
    {},
  );
  expect(runAll(root, [VITE_BUILD, RUN_OUTPUT])).toEqual({ status: 0, output: "built\n" });
});

test("the compiler's process ends with a host that is killed", () => {
  const { root } = setUp({
    "src/main.ts": `${TOOL}export const t = tool(() => {});`,
    "killed.js": 'await import("./build.js");\nprocess.kill(process.pid, "SIGKILL");',
  });
  // The compiler shares its host's stderr, so the run times out unless both have gone.
  expect(runAll(root, [["node", "killed.js"]])).toEqual({ status: null, output: "" });
});

test("leaves alone what its filter excludes, in a host that takes no notice of filters", () => {
  const source = `${TOOL}export const t = tool((a: string) => a);`;
  const project = setUp({
    "tools.ts": source,
    "host.js": `import toolsig from "toolsig/rollup";
      const { handler } = toolsig().transform;
      const isChanged = (id) => Boolean(handler.call({ addWatchFile() {} }, ${JSON.stringify(source)}, process.cwd() + id));
      console.log(["/tools.ts", "/tools.ts?raw", "/tools.md"].map(isChanged).join());`,
  });
  expect(project.node(["host.js"]).output).toBe("true,false,false\n");
});
