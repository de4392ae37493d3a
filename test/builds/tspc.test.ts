import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { type Consumer, createConsumer } from "../support/consumer.js";

const TSPC = "node_modules/ts-patch/bin/tspc.js";
const PLUGIN = { transform: "toolsig/transformer", transformProgram: true };

let project: Consumer;
beforeEach(() => {
  project = createConsumer({ typescript: "node_modules/typescript", "ts-patch": "node_modules/ts-patch" });
});
afterEach(() => project.remove());

function tsconfig(options = {}, rest = {}) {
  const base = { strict: true, target: "es2022", module: "nodenext", rootDir: "src", outDir: "dist", types: [] };
  return {
    compilerOptions: { ...base, lib: ["es2022", "dom"], skipLibCheck: true, plugins: [PLUGIN], ...options },
    include: ["src"],
    ...rest,
  };
}

const limits = (maximum: number) => `/** @maximum ${maximum} */\nexport type Size = number;\n`;
const CHAIN = {
  "src/limits.ts": limits(5),
  "src/barrel.ts": 'export type * from "./limits.js";\n',
  "src/main.ts": `import { tool } from "toolsig";
import type { Size } from "./barrel.js";
export const page = tool((size: Size) => size);
console.log(JSON.stringify(page.schema.parameters.properties.size));
`,
};

const tspc = (...args: string[]) => project.node([TSPC, ...args]);
function build(...args: string[]) {
  const { status, output } = tspc(...args);
  expect({ status, output }).toEqual({ status: 0, output: "" });
}
const printed = (file = "dist/main.js") => JSON.parse(project.node([file]).stdout);

describe.for(["module", "commonjs"])("in a %s package", (type) => {
  test("inlines the schema, keeping text as text, lines in place and declarations clean", () => {
    const description = "\" ' ` \u0024{process.exit(1)} \\ </script> <!-- \u2028 \u2029 日本語";
    project.write({
      "package.json": { type },
      "tsconfig.json": tsconfig({ sourceMap: true, declaration: true }),
      "src/main.ts": `import { type Int, tool as define, toolset } from "toolsig";
/** ${description} */
export const fail = define((input: { __proto__?: Int }) => {
  throw new Error(JSON.stringify(Object.entries(input)));
});
toolset(fail).invoke("fail", '{"__proto__":1}').catch(({ stack }) => console.log(JSON.stringify([fail.schema, stack])));
`,
    });
    build();
    const [schema, stack] = JSON.parse(project.node(["--enable-source-maps", "dist/main.js"]).stdout);
    expect(schema.description).toBe(description);
    expect(Object.entries(schema.parameters.properties)).toEqual([["__proto__", { type: "integer" }]]);
    // The two Unicode separators in the comment count as new lines.
    expect(stack).toMatch(/^Error: \[\["__proto__",1\]\]\n.*src[/\\]main\.ts:6:9/);
    expect(
      project
        .read("dist/main.js")
        .split("\n")
        .find((line) => line.includes('"schema"')),
    ).not.toMatch(/<\/script|<!--|[\u2028\u2029]/);

    const declarations = project.read("dist/main.d.ts");
    project.write({ "tsconfig.json": tsconfig({ declaration: true, plugins: [] }) });
    build();
    expect(project.read("dist/main.d.ts")).toBe(declarations);
    expect(project.node(["dist/main.js"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("npx toolsig init"),
    });
  });
});

test("reports every problem at its place, beside the compiler's own, with or without emitting", () => {
  project.write({
    "tsconfig.json": tsconfig({ noEmitOnError: true }),
    "src/main.ts": `import { tool } from "toolsig";
export const a = tool((done: () => void) => done());
export const b = tool((id: symbol): string => id);
`,
  });
  for (const args of [[], ["--noEmit"]]) {
    const { status, output } = tspc(...args);
    expect(status).not.toBe(0);
    expect(output.match(/^\S+ error TS\d+/gm)).toEqual([
      "src/main.ts(2,24): error TS77011",
      "src/main.ts(3,24): error TS77011",
      "src/main.ts(3,47): error TS2322",
    ]);
  }
  expect(existsSync(project.path("dist/main.js"))).toBe(false);
});

test("a warning fails nothing and hides nothing", () => {
  const source =
    'import { tool } from "toolsig";\n/** @param nmae Who */\nexport const greet = tool((name: string) => name);\n';
  project.write({ "tsconfig.json": tsconfig(), "src/main.ts": source });
  expect(tspc()).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^src\/main\.ts\(2,5\): warning TS77024: .*nmae.*\n$/),
  });
  project.write({ "src/main.ts": `${source}export const wrong: number = "";\n` });
  expect(tspc().stdout).toContain("error TS2322");
});

test("keeps null without strictNullChecks, in a file saved with a BOM and CRLF", () => {
  project.write({
    "tsconfig.json": tsconfig({ strict: false }),
    "src/main.ts": `\uFEFF${CHAIN["src/main.ts"].replace("size: Size", "/** Größe */ size: Size | null").replaceAll("\n", "\r\n")}`,
    "src/barrel.ts": limits(5),
  });
  build();
  expect(printed()).toEqual({ type: ["number", "null"], description: "Größe", maximum: 5 });
});

test("an incremental build follows a comment two imports away, and leaves other files alone", () => {
  project.write({
    "tsconfig.json": tsconfig({ incremental: true, isolatedModules: true, removeComments: true }),
    ...CHAIN,
  });
  build();
  expect(printed().maximum).toBe(5);
  expect(tspc("--listEmittedFiles").stdout).not.toContain("main.js");
  project.write({ "src/limits.ts": limits(9) });
  build();
  expect(printed().maximum).toBe(9);
});

test("-b follows a referenced project, and repeats an error until it is fixed", () => {
  project.write({
    "lib/tsconfig.json": tsconfig({ composite: true, plugins: [] }),
    "lib/src/limits.ts": limits(5),
    "tsconfig.json": tsconfig({ composite: true }, { references: [{ path: "lib" }] }),
    "src/main.ts": CHAIN["src/main.ts"],
    "src/barrel.ts": 'export type * from "../lib/src/limits.js";\n',
  });
  build("-b");
  expect(printed().maximum).toBe(5);
  project.write({ "lib/src/limits.ts": "export type Size = symbol;\n" });
  for (let run = 0; run < 2; run++)
    expect(tspc("-b")).toMatchObject({ stdout: expect.stringContaining("src/main.ts(3,27): error TS77011") });
  project.write({ "lib/src/limits.ts": limits(9) });
  build("-b");
  expect(printed().maximum).toBe(9);
});

test.for(["--watch", "-b --watch"])("%s refreshes the schema and recovers from an error", async (args) => {
  const globals = (maximum: number) => limits(maximum).replace("export type Size", "type GlobalSize");
  project.write({ "tsconfig.json": tsconfig({ isolatedModules: true }), ...CHAIN });
  project.write({ "src/other.ts": "export const other = 1;\n", "src/globals.d.ts": globals(3) });
  const watcher = spawn(process.execPath, [TSPC, ...args.split(" "), "--preserveWatchOutput"], { cwd: project.root });
  let output = "";
  watcher.stdout.on("data", (chunk) => {
    output += chunk;
  });
  async function afterEdit(files: Record<string, string>, errors: number) {
    output = "";
    project.write(files);
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(new RegExp(`Found ${errors} errors?\\. Watching`));
  }
  try {
    await afterEdit({}, 0);
    expect(printed().maximum).toBe(5);
    await afterEdit({ "src/limits.ts": limits(7) }, 0);
    expect(printed().maximum).toBe(7);
    await afterEdit({ "src/limits.ts": limits(Number.NaN) }, 1);
    expect(output).toContain("TS77020");
    await afterEdit({ "src/limits.ts": limits(9) }, 0);
    expect(printed().maximum).toBe(9);
    await afterEdit({ "src/other.ts": "export const other = 2;\n" }, 0);
    expect(printed().maximum).toBe(9);
    await afterEdit({ "src/limits.ts": "export type Size = GlobalSize;\n" }, 0);
    expect(printed().maximum).toBe(3);
    await afterEdit({ "src/globals.d.ts": globals(4) }, 0);
    expect(printed().maximum).toBe(4);
  } finally {
    watcher.kill();
    await once(watcher, "exit");
  }
});

describe("without transformProgram", () => {
  const plugins = [{ transform: PLUGIN.transform }];

  test("a one-shot build works, and fails on an error", () => {
    project.write({ "tsconfig.json": tsconfig({ plugins }), ...CHAIN });
    build();
    expect(printed().maximum).toBe(5);
    project.write({ "src/limits.ts": "export type Size = symbol;\n" });
    expect(tspc()).toMatchObject({ status: 2, stdout: expect.stringContaining("error TS77011") });
  });

  test.for(["incremental", "composite"])("a %s build fails and names the fix", (option) => {
    project.write({ "tsconfig.json": tsconfig({ plugins, [option]: true }), ...CHAIN });
    const { status, output } = tspc();
    expect(status).not.toBe(0);
    expect(output).toMatch(/TS77030.*"transformProgram": true/);
  });
});

test("a library's compiled tools work from another package, under isolatedDeclarations", () => {
  project.write({
    "tsconfig.json": tsconfig({ declaration: true, isolatedDeclarations: true, outDir: "node_modules/library" }),
    "node_modules/library/package.json": { type: "module", exports: "./main.js" },
    "src/main.ts": `import { type Tool, tool } from "toolsig";
function yearOf(at: Date): number {
  return at.getUTCFullYear();
}
export const year: Tool<typeof yearOf> = tool(yearOf);
`,
    "use.cjs": `const { toolset } = require("toolsig");
import("library").then((library) => toolset(library).invoke("year", { at: "2027-01-02T00:00:00Z" })).then(console.log);
`,
  });
  build();
  expect(printed("use.cjs")).toBe(2027);
});
