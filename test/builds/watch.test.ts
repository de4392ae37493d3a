import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { createProject } from "../cli/support.js";
import { CHANGES, SHOWS_Q } from "./support/changes.js";

const options = { module: "nodenext", lib: ["es2022"], types: [], skipLibCheck: true, rootDir: "src", outDir: "dist" };
const limit = (maximum: number): string => `/** @maximum ${maximum} */\nexport type Limit = number;\n`;

async function startWatching(more: Record<string, string | object> = {}, args: string[] = []) {
  const project = createProject({
    "base.json": { compilerOptions: options },
    "tsconfig.json": { extends: "./base.json", include: ["src"] },
    "src/types/limit.ts": limit(5),
    "src/query.ts": 'import type { Limit } from "./types/limit.js";\nexport interface Query { top: Limit }\n',
    "src/main.ts":
      'import { tool } from "toolsig";\nimport type { Query } from "./query.js";\nexport const t = tool((q: Query) => q);\n',
    "src/other.ts": "export const other = 1;\n",
    ...more,
  });
  const { seen, child } = project.start(["build", "--watch", ...args]);
  const lastReport = (): string => seen.output.split(/Starting .*compilation.*\n/).at(-1) ?? "";
  /** Waits for a finished build, after which the check passes. */
  const until = (check: (report: string) => void) =>
    vi.waitFor(() => {
      expect(lastReport()).toContain("Watching for file changes.");
      check(lastReport());
    }, 30_000);
  await until(() => {});
  return {
    project,
    child,
    until,
    hasMaximum: (maximum: number) =>
      until(() => expect(project.read("dist/main.js")).toContain(`"maximum":${maximum}`)),
  };
}

test("a comment two imports away refreshes the schema, however it is saved, and other outputs are left alone", async () => {
  const { project, hasMaximum } = await startWatching();
  await hasMaximum(5);
  const { mtimeMs } = statSync(project.path("dist/other.js"));
  project.write({ "src/types/limit.ts": limit(6) });
  await hasMaximum(6);
  project.write({ "src/types/limit.ts.tmp": limit(7) });
  renameSync(project.path("src/types/limit.ts.tmp"), project.path("src/types/limit.ts"));
  await hasMaximum(7);
  expect(statSync(project.path("dist/other.js")).mtimeMs).toBe(mtimeMs);
  rmSync(project.path("src/types"), { recursive: true });
  project.write({ "src/types/limit.ts": limit(8) });
  await hasMaximum(8);
  project.write({ "src/types/limit.ts": limit(9) });
  await hasMaximum(9);
});

test("errors come and go with the edits that cause them, and outputs that they held back follow", async () => {
  const { project, until, hasMaximum } = await startWatching({}, ["--noEmitOnError"]);
  project.write({ "src/other.ts": "export const other: string = 1;\n" });
  await until((report) => expect(report).toMatch(/other\.ts\(1,14\).*Found 1 error\./s));
  project.write({ "src/types/limit.ts": "export type Limit = () => void;" });
  await until((report) => expect(report).toMatch(/TS77.*Found 2 errors\./s));
  project.write({ "src/types/limit.ts": limit(6) });
  await until((report) => expect(report).toContain("Found 1 error."));
  await hasMaximum(5);
  project.write({ "src/other.ts": "export const other = 2;\n" });
  await hasMaximum(6);
});

test("follows new files, deleted files, global types and the config that it extends", async () => {
  const { project, until, hasMaximum } = await startWatching({
    "src/globals.d.ts": limit(3).replace("export ", ""),
    "src/query.ts": "export interface Query { top: Limit }\n",
  });
  project.write({ "src/globals.d.ts": limit(4).replace("export ", "") });
  await hasMaximum(4);
  project.write({ "src/new/deep/file.ts": 'export { other } from "../../other.js";' });
  await until(() => expect(existsSync(project.path("dist/new/deep/file.js"))).toBe(true));
  rmSync(project.path("src/other.ts"));
  await until((report) => expect(report).toContain("TS2307"));
  project.write({ "base.json": { compilerOptions: { ...options, declaration: true } } });
  await until(() => expect(existsSync(project.path("dist/main.d.ts"))).toBe(true));
});

test("a module that augments others reaches files that do not import it", async () => {
  const augmenting = (maximum: number): string =>
    `export {};\ndeclare global {\n  interface Query {\n    /** @maximum ${maximum} */\n    top: number;\n  }\n}\n`;
  const { project, hasMaximum } = await startWatching({
    "src/query.ts": augmenting(1),
    "src/main.ts": 'import { tool } from "toolsig";\nexport const t = tool((q: Query) => q);\n',
  });
  project.write({ "src/query.ts": augmenting(2) });
  await hasMaximum(2);
});

test("an edit in a referenced project reaches the projects that use it", async () => {
  const { project, hasMaximum } = await startWatching(
    {
      "tsconfig.json": { extends: "./base.json", include: ["src"], references: [{ path: "lib" }] },
      "lib/tsconfig.json": { compilerOptions: { ...options, composite: true } },
      "lib/src/limit.ts": limit(1),
      "src/types/limit.ts": 'export type { Limit } from "../../lib/src/limit.js";',
    },
    ["-b"],
  );
  project.write({ "lib/src/limit.ts": limit(2) });
  await hasMaximum(2);
  expect(project.read("lib/dist/limit.d.ts")).toContain("@maximum 2");
});

test("while its tsconfig.json is gone, it waits, and does not build the project above", async () => {
  const config = { compilerOptions: options };
  const project = createProject({
    "tsconfig.json": config,
    "src/above.ts": limit(1),
    "inner/tsconfig.json": config,
    "inner/src/a.ts": limit(1),
  });
  const { seen } = project.start(["build", "--watch"], { cwd: project.path("inner") });
  const until = (pattern: RegExp) => vi.waitFor(() => expect(seen.output).toMatch(pattern), 30_000);
  await until(/Found 0 errors/);
  rmSync(project.path("inner/tsconfig.json"));
  await until(/tsconfig\.json does not exist/);
  project.write({ "inner/tsconfig.json": config });
  await until(/does not exist.*Found 0 errors/s);
  expect(existsSync(project.path("dist"))).toBe(false);
});

test.each(CHANGES)("builds again when $name", async ({ files, prepare, change }) => {
  const project = createProject({
    "tsconfig.json": { compilerOptions: { ...options, rootDir: "." } },
    "a.ts": SHOWS_Q,
    ...files,
  });
  prepare?.(project);
  project.start(["build", "--watch"]);
  const shows = (key: string) => vi.waitFor(() => expect(project.read("dist/a.js")).toContain(`"${key}":`), 30_000);
  await shows("old");
  change(project);
  await shows("new");
});

test("misses no file that appears while it is starting to watch the file's folder", async () => {
  const { project, until } = await startWatching();
  const folders = Array.from({ length: 30 }, (_, index) => `new${index}/a/b`);
  for (const [index, folder] of folders.entries()) {
    mkdirSync(project.path(`src/new${index}`));
    await setTimeout(index);
    mkdirSync(project.path(`src/${folder}`), { recursive: true });
  }
  for (const folder of folders) project.write({ [`src/${folder}/file.ts`]: "export {};" });
  await until(() =>
    expect(folders.filter((folder) => !existsSync(project.path(`dist/${folder}/file.js`)))).toEqual([]),
  );
});

test.skipIf(process.platform !== "linux")("goes on after its compiler has died", async () => {
  const { project, child, hasMaximum } = await startWatching();
  const compiler = await vi.waitFor(() => {
    const children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8");
    expect(children).toMatch(/^[1-9]\d* $/);
    return Number(children);
  }, 30_000);
  process.kill(compiler, "SIGKILL");
  project.write({ "src/types/limit.ts": limit(6) });
  await hasMaximum(6);
});
