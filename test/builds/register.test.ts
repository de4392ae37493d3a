import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { createConsumer } from "../support/consumer.js";
import { CHANGES, SHOWS_Q } from "./support/changes.js";
import { CLASSIC, NATIVE, TS_MORPH } from "./support/host-checks.js";
import { NO_SPAWN } from "./support/processes.js";
import { describeRegister } from "./support/register-checks.js";

describeRegister("this Node", process.execPath);

const CONFIG = { compilerOptions: { module: "nodenext", lib: ["es2022"], types: [] } };
const MAIN = `${SHOWS_Q}console.log(t.schema.parameters.properties.a.required.join());`;
const PLAIN = { "main.ts": MAIN, "q.ts": "export interface Q { old: 1 }" };

function setUp(files: Record<string, string | object>, packages: Record<string, string> = NATIVE) {
  const project = createConsumer(packages);
  onTestFinished(project.remove);
  project.write({ "tsconfig.json": CONFIG, ...files });
  const run = (...flags: string[]) => project.node([...flags, "--import", "toolsig/register", "main.ts"]);
  return { ...project, run };
}

describe("the cache", () => {
  test.each(CHANGES)("is not used after $name", ({ files, prepare, change }) => {
    const project = setUp({ "main.ts": MAIN, ...files });
    prepare?.(project);
    expect(project.run().output).toBe("old\n");
    change(project);
    expect(project.run().output).toMatch(/^(old,)?new(,old)?\n$/);
  });

  test("spares a second run the compiler, even after an unrelated file is edited", () => {
    const { run, write } = setUp({
      ...PLAIN,
      "other.ts": "export const other = 1;",
      "no-spawn.cjs": NO_SPAWN,
    });
    const withoutCompiler = () => run("--require", "./no-spawn.cjs").output;
    expect(withoutCompiler()).toContain("a compiler was started");
    expect(run().output).toBe("old\n");
    write({ "other.ts": "export const other = 2;" });
    expect(withoutCompiler()).toBe("old\n");
  });

  test("keeps what a large program rests on once, and still notices an edit or its loss", () => {
    const modules = Array.from({ length: 300 }, (_, index) => `m${index}`);
    const tools = ["a", "b", "c", "d"];
    const toolFile = `import { tool } from "toolsig";\nimport type { Q } from "./q.js";
      console.log(tool(function t(q: Q) {}).schema.parameters.required.join());`;
    const barrel = modules.map((name) => `export * from "./${name}.js";\n`).join("");
    const { run, write, path } = setUp({
      ...Object.fromEntries(modules.map((name) => [`${name}.ts`, "export {};"])),
      ...Object.fromEntries(tools.map((name) => [`${name}.ts`, toolFile])),
      "q.ts": barrel,
      "m299.ts": "export interface Q { old: 1 }",
      "main.ts": tools.map((name) => `import "./${name}.js";`).join("\n"),
      "no-spawn.cjs": NO_SPAWN,
    });
    const folder = path("node_modules/.cache/toolsig/calls");
    const bases = () => readdirSync(folder).filter((name) => name.endsWith(".basis"));
    expect(run().output).toBe("old\n".repeat(4));
    expect(bases()).toHaveLength(1);
    expect(run("--require", "./no-spawn.cjs").output).toBe("old\n".repeat(4));
    write({ "m299.ts": "export interface Q { new: 1 }" });
    expect(run().output).toBe("new\n".repeat(4));
    for (const name of bases()) rmSync(`${folder}/${name}`);
    write({ "m299.ts": "export interface Q { last: 1 }" });
    expect(run().output).toBe("last\n".repeat(4));
  });

  test("is skipped, and leaves no litter, where an entry cannot be replaced", () => {
    const { run, path } = setUp(PLAIN);
    const folder = path("node_modules/.cache/toolsig/calls");
    mkdirSync(`${folder}/main.ts.json/in-the-way`, { recursive: true });
    expect(run().output).toBe("old\n");
    expect(readdirSync(folder)).toEqual(["main.ts.json"]);
  });
});

test.each([
  ["TypeScript 7", NATIVE],
  ["TypeScript 6", CLASSIC],
  ["ts-morph", TS_MORPH],
])("%s alone runs CommonJS with import.meta, import() and newer syntax, and reports bad syntax", (_name, packages) => {
  const { run, write } = setUp(
    {
      "package.json": {},
      "later.ts": "for await (const each of [1]);\nexport const later = 2;",
      "main.ts": `class Box { @((value: unknown) => value) open() { return "import.meta"; } }
        import("./later.js").then(async ({ later }) => console.log(await later, new Box().open(), import.meta.filename === __filename));`,
    },
    packages,
  );
  expect(run().output).toBe("2 import.meta true\n");
  write({ "main.ts": "\nconst = 1;" });
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringMatching(/main\.ts:2:7 - error TS1/) });
});

test("with no compiler, the error gives the command that installs one", () => {
  const { run, write, path } = setUp(PLAIN, {});
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining("npm install -D ts-morph") });
  write({ "pnpm-lock.yaml": "" });
  rmSync(path("tsconfig.json"));
  expect(run().stderr).toContain("pnpm add -D ts-morph");
});

test("a file in UTF-16 is an error", () => {
  const { run, path } = setUp(PLAIN);
  writeFileSync(path("main.ts"), `\uFEFF${MAIN}`, "utf16le");
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringMatching(/main\.ts:1:1 - error/) });
});
