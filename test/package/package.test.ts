import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { join } from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { createConsumer, ROOT } from "../support/consumer.js";
import { expectLight } from "../support/weight.js";

const project = createConsumer({
  "@langchain/core": "node_modules/@langchain/core",
  "@opentelemetry/api": "node_modules/@opentelemetry/api",
});
afterAll(() => project.remove());

const { exports } = JSON.parse(project.read("node_modules/toolsig/package.json"));
const entries = Object.keys(exports)
  .filter((subpath) => !["./package.json", "./register"].includes(subpath))
  .map((subpath) => subpath.replace(".", "toolsig"));

test("publint finds nothing", () => {
  const { status, output } = project.node([
    join(ROOT, "node_modules/publint/src/cli.js"),
    "run",
    inject("tarball"),
    "--strict",
  ]);
  expect(output).not.toMatch(/Errors|Warnings/);
  expect(status).toBe(0);
});

test("attw finds nothing", () => {
  const cli = join(ROOT, "node_modules/@arethetypeswrong/cli/dist/index.js");
  const { status, output } = project.node([cli, inject("tarball"), "--no-definitely-typed", "--format", "ascii"]);
  expect(output).toContain("No problems found");
  expect(status).toBe(0);
});

test("every entry gives require the names that it gives import", () => {
  project.write({
    "names.cjs": `(async () => {
      for (const entry of ${JSON.stringify(entries)}) {
        console.log(JSON.stringify([entry, Object.keys(await import(entry)), Object.keys(require(entry)).sort()]));
      }
    })();`,
  });
  const { stdout, stderr } = project.node(["names.cjs"]);
  expect(stderr).toBe("");
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rows.map(([entry]) => entry)).toEqual(entries);
  for (const [entry, imported, required] of rows) expect(required, entry).toEqual(expect.arrayContaining(imported));
});

test("a production install is under 8 MB, with no binary and no install script", () => {
  const folders = new Set([project.path("node_modules/toolsig")]);
  for (const folder of folders) {
    const manifest = join(folder, "package.json");
    const { dependencies, peerDependencies, peerDependenciesMeta } = JSON.parse(readFileSync(manifest, "utf8"));
    const peers = Object.keys(peerDependencies ?? {}).filter((name) => !peerDependenciesMeta?.[name]?.optional);
    for (const name of [...Object.keys(dependencies ?? {}), ...peers]) {
      const places = createRequire(manifest)
        .resolve.paths(name)
        ?.map((parent) => join(parent, name));
      folders.add(realpathSync(places?.find(existsSync) ?? name));
    }
  }
  expect(folders.size).toBeGreaterThan(10);
  expectLight(folders);
});

// The bundler cannot see a late `require`, so it does not build in what that loads.
test("every library that the code loads late is installed with the package", () => {
  const { dependencies } = JSON.parse(project.read("node_modules/toolsig/package.json"));
  const dist = project.path("node_modules/toolsig/dist/esm");
  const loaded = readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) => [...readFileSync(join(dist, file), "utf8").matchAll(/\(import\.meta\.url\)\(["`](.+?)["`]\)/g)])
    .map(([, name = ""]) => name);
  expect(loaded).toContain("magic-string");
  expect(loaded.filter((name) => !isBuiltin(name) && !(name in dependencies))).toEqual([]);
});

test("the package holds every page of the docs", () => {
  const pagesIn = (folder: string) => readdirSync(folder, { recursive: true }).sort();
  expect(pagesIn(project.path("node_modules/toolsig/docs"))).toEqual(pagesIn(join(ROOT, "docs")));
});

test("the runtime is one file that imports nothing and evaluates nothing", () => {
  expect(project.read("node_modules/toolsig/dist/esm/runtime/index.js")).not.toMatch(
    /^import\b|\bimport\(|\brequire\(|\beval\(|new Function\b/m,
  );
});

test("imports run one way: from cli to transformer to runtime", () => {
  const forbidden = { runtime: /from "(\.\.\/)+(transformer|cli)\//, transformer: /from "(\.\.\/)+cli\// };
  for (const [folder, pattern] of Object.entries(forbidden)) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).filter((file) =>
      file.endsWith(".ts"),
    );
    expect(files.filter((file) => pattern.test(readFileSync(join(ROOT, folder, file), "utf8")))).toEqual([]);
  }
});
