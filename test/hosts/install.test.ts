import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, onTestFinished, test } from "vitest";
import { documented } from "../builds/support/documented.js";
import { WEATHER, WEATHER_SCHEMA } from "../cli/support.js";
import { ROOT } from "../support/consumer.js";
import { expectLight } from "../support/weight.js";
import { NODE_MODULES } from "./installed.js";

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Commits the tracked files as they are now, so that the test sees edits that the checkout has not committed. */
function commitWorkingTree(repository: string): void {
  const tracked = run(ROOT, "git", "ls-files", "-z").split("\0");
  for (const file of tracked.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgSign=false"];
  run(repository, "git", "init");
  run(repository, "git", "add", "--all", "--force");
  run(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--message", "Snapshot");
}

function fromGit(folder: string): string {
  const repository = join(folder, "repository");
  commitWorkingTree(repository);
  return `git+${pathToFileURL(repository)}`;
}

test.each([
  ["a tarball", () => inject("tarball"), "ts-morph"],
  ["a git URL", fromGit, "typescript@7"],
])("an install from %s is light, and serves ES modules and CommonJS", (_name, sourceIn, compiler) => {
  const folder = mkdtempSync(join(tmpdir(), "toolsig-install-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const project = join(folder, "project");
  const install = (...args: string[]) =>
    run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  install(sourceIn(folder));
  expectLight(run(project, "npm", "ls", "--all", "--parseable").trim().split("\n").slice(1));
  install("-D", compiler);

  for (const file of ["tools.mts", "tools.cts"]) {
    writeFileSync(join(project, file), `${WEATHER}console.log(JSON.stringify(getWeather.schema));\n`);
    expect(JSON.parse(run(project, process.execPath, "--import", "toolsig/register", file))).toEqual(WEATHER_SCHEMA);
    const result = run(project, join(project, "node_modules/.bin/toolsig"), "call", file, "getWeather('Oslo')");
    expect(JSON.parse(result)).toEqual({ location: "Oslo", temperature: 72, unit: "fahrenheit" });
  }
});

test("Yarn's Plug'n'Play serves the command, register and a bundler's plugin", () => {
  const project = mkdtempSync(join(tmpdir(), "toolsig-yarn-"));
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  mkdirSync(join(project, "src"));
  const npmRegistryServer = run(ROOT, "npm", "config", "get", "registry").trim();
  const settings = {
    npmRegistryServer,
    globalFolder: "global",
    enableTelemetry: false,
    enableImmutableInstalls: false,
  };
  const files = {
    "package.json": '{ "type": "module" }',
    "yarn.lock": "",
    ".yarnrc.yml": JSON.stringify(settings),
    "build.js": documented("// build.js"),
    "src/main.ts": `${WEATHER}console.log(JSON.stringify(getWeather.schema));`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const yarn = (...args: string[]) =>
    run(project, process.execPath, `${NODE_MODULES}/@yarnpkg/cli-dist/bin/yarn.js`, ...args);
  yarn("add", `toolsig@file:${inject("tarball")}`, "typescript@6", "esbuild");

  expect(JSON.parse(yarn("toolsig", "schema", "src/main.ts", "--format", "functions"))).toEqual([WEATHER_SCHEMA]);
  expect(yarn("toolsig", "call", "src/main.ts", "getWeather('Oslo')")).toContain("Oslo");
  expect(JSON.parse(yarn("node", "--import", "toolsig/register", "src/main.ts"))).toEqual(WEATHER_SCHEMA);
  yarn("node", "build.js");
  expect(JSON.parse(yarn("node", "dist/main.js"))).toEqual(WEATHER_SCHEMA);

  yarn("remove", "typescript");
  expect(() => yarn("toolsig", "list", "src/main.ts")).toThrow("install TypeScript 5 or 6");
});
