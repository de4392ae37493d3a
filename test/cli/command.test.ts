import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject, createQuickProject, WEATHER } from "./support.js";

test("every command has help with examples", () => {
  const project = createProject();
  const { version } = JSON.parse(project.read("node_modules/toolsig/package.json"));
  expect(project.toolsig(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  for (const command of ["init", "build", "check", "list", "schema", "call", "provide", "mcp", "chat"]) {
    const stdout = expect.stringMatching(new RegExp(`Examples:\n.*toolsig ${command}`));
    expect(project.toolsig([command, "--help"])).toMatchObject({ status: 0, stdout, stderr: "" });
  }
});

test("the command works where toolsig is linked", () => {
  const project = createProject({ "tools.ts": WEATHER });
  // Outside the project, where the package cannot find itself by name.
  const elsewhere = createProject().path("checkout");
  renameSync(project.path("node_modules/toolsig"), elsewhere);
  symlinkSync(elsewhere, project.path("node_modules/toolsig"), "junction");
  rmSync(join(elsewhere, "../node_modules"), { recursive: true });
  expect(project.toolsig(["--version"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+/) });
  const called = project.toolsig(["call", "tools.ts", "getWeather", '{"location":"Oslo"}']);
  expect(called).toMatchObject({ status: 0, stdout: expect.stringContaining("Oslo") });
});

test.each([
  [["lsit"], "Did you mean list?"],
  [["call", "tools.ts"], "missing required argument 'name'"],
  [["list", "absent.ts"], "there is no file at absent.ts"],
  [["list", "package.json"], "not a TypeScript or JavaScript file"],
  [["list", "plain.ts"], "plain.ts exports no tools"],
  [["call", "plain.ts", "x"], "plain.ts exports no tools"],
  [["schema", "tools.ts", "--format", "xml"], "Allowed choices are"],
  [["schema", "tools.ts", "--check"], "--check needs --out"],
  [["schema", "tools.ts", "--format", "gorilla", "--strict"], "--strict works only with"],
  [["call", "tools.ts", "getWeather", "--context", "5"], "Expected a JSON object"],
  [["call", "tools.ts", "getWeather", "--context", "[]"], "Expected a JSON object"],
  [["mcp", "tools.ts", "--http", "70000"], "from 0 to 65535"],
  [["mcp", "tools.ts"], "npm install @modelcontextprotocol/server"],
  [["chat", "--base-url", "http://127.0.0.1:9/v1"], "npm install openai"],
  [["chat", "--base-url", "127.0.0.1:9"], "must start with http://"],
  [["chat", "--base-url", "http://ann:secret@127.0.0.1:9/v1"], "cannot hold a user name or password"],
])("%j gets one clear message", (args, message) => {
  const { status, stdout, stderr } = createQuickProject({
    "tools.ts": WEATHER,
    "plain.ts": "export const a = 1;",
  }).toolsig(args);
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each([
  [["list"], []],
  [["call"], ["t"]],
])("%j locates a mistake in the file", (command, rest) => {
  const project = createQuickProject({
    "type.ts": 'import { tool } from "toolsig";\nexport const t = tool((done: () => void) => done());',
    "syntax.ts": 'import { tool } from "toolsig";\nexport const t = tool((a: string) => a);\nconst = 1;',
    "import.ts":
      'import { tool } from "toolsig";\nimport type { Q } from "./gone.js";\nexport const t = tool((q: Q) => q);',
  });
  for (const [file, place] of [
    ["type.ts", ":2:"],
    ["syntax.ts", ":3:"],
    ["import.ts", ":3:"],
  ]) {
    const { status, stderr } = project.toolsig([...command, file, ...rest]);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(file + place) });
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});

test.each([
  ["pnpm-lock.yaml", "pnpm add"],
  ["yarn.lock", "yarn add"],
  ["bun.lock", "bun add"],
])("under a workspace's %s, says to install with %s", async (lockfile, command) => {
  const project = createProject({ [lockfile]: "", "packages/app/tools.ts": WEATHER });
  const { stderr } = await project.start(["mcp", "tools.ts"], { cwd: project.path("packages/app") }).done;
  expect(stderr).toContain(`${command} @modelcontextprotocol/server`);
});
