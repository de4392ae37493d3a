import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { WEATHER, WEATHER_SCHEMA } from "../cli/support.js";
import { ROOT } from "../support/consumer.js";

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

test("an install from a git URL builds itself, and serves ES modules and CommonJS", () => {
  const folder = mkdtempSync(join(tmpdir(), "toolsig-git-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [repository, project] = [join(folder, "repository"), join(folder, "project")];
  commitWorkingTree(repository);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `git+${pathToFileURL(repository)}`);

  for (const file of ["tools.mts", "tools.cts"]) {
    writeFileSync(join(project, file), `${WEATHER}console.log(JSON.stringify(getWeather.schema));\n`);
    expect(JSON.parse(run(project, process.execPath, "--import", "toolsig/register", file))).toEqual(WEATHER_SCHEMA);
    const result = run(project, join(project, "node_modules/.bin/toolsig"), "call", file, "getWeather('Oslo')");
    expect(JSON.parse(result)).toEqual({ location: "Oslo", temperature: 72, unit: "fahrenheit" });
  }
});
