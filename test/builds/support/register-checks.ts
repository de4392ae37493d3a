import { renameSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { createConsumer } from "../../support/consumer.js";
import { describeHosts, type Host, NATIVE } from "./host-checks.js";
import { runAll } from "./processes.js";

const TOOL = 'import { tool } from "toolsig";\nexport const greet = tool((who: string) => who);\n';

const LOADERS = {
  alone: ["--import", "toolsig/register"],
  "before tsx": ["--import", "toolsig/register", "--import", "tsx"],
  "after tsx": ["--import", "tsx", "--import", "toolsig/register"],
};

/** Each way to use `toolsig/register` on one Node. */
const registerHosts = (name: string, node: string): Host[] =>
  ["module", "commonjs"].flatMap((type) =>
    Object.entries(LOADERS).map(([order, flags]) => ({
      name: `register on ${name}, ${order}, in a ${type} package`,
      packages: { ...NATIVE, tsx: "node_modules/tsx" },
      files: { "package.json": { type } },
      commands: [[node, ...flags, "src/main.ts"]],
      watch:
        order === "alone" && type === "module"
          ? { command: [node, "--watch-path=src", ...flags, "src/main.ts"], reportFrom: "output" }
          : undefined,
    })),
  );

/** What every host must do, and what only `toolsig/register` must. */
export function describeRegister(name: string, node: string): void {
  function setUp(files: Record<string, string | object>, packages: Record<string, string> = NATIVE) {
    const project = createConsumer(packages);
    onTestFinished(project.remove);
    project.write(files);
    const run = (file: string, flag = "--import") => runAll(project.root, [[node, flag, "toolsig/register", file]]);
    return { ...project, run };
  }
  const prints = (line: string) => ({ status: 0, output: `${line}\n` });

  describeHosts(registerHosts(name, node));

  describe(`register on ${name}`, () => {
    test.each(["module", "commonjs"])("runs where toolsig itself is linked, in a %s package", (type) => {
      const { path, run } = setUp({
        "package.json": { type },
        "tsconfig.json": { compilerOptions: { module: "preserve" } },
        "main.ts": `${TOOL}console.log(greet.schema.name);`,
      });
      renameSync(path("node_modules/toolsig"), path("linked"));
      symlinkSync(path("linked"), path("node_modules/toolsig"), "junction");
      expect(run("main.ts")).toMatchObject(prints("greet"));
    });

    test.each(["module", "commonjs"])("follows imports as TypeScript does, in a %s package", (type) => {
      const { run } = setUp({
        "package.json": { type },
        "tsconfig.json": {
          compilerOptions: { module: "preserve", jsx: "react", jsxFactory: "h", paths: { "@/*": ["./lib/*"] } },
        },
        "lib/a.ts": "export enum A { One = 1 }",
        "lib/b/index.ts": "export namespace B { export const two = 2; }",
        "lib/c.tsx": "const h = (tag: string) => tag;\nexport const c = <three />;",
        "lib/d.mts": "export const d: number = 4;",
        "lib/e.cts": 'export * from "./f.cjs";',
        "lib/f.cts": "export const e: number = 5;",
        "main.ts": `#!/usr/bin/env node
          import { A } from "./lib/a.js";
          import { B } from "./lib/b";
          import { c } from "@/c";
          import { d } from "./lib/d.mjs";
          import { e } from "./lib/e.cjs";
          import("./lib/a.js").then((a) => console.log(A.One, B.two, c, d, e, a.A === A, import.meta.url.endsWith("/main.ts")));`,
      });
      expect(run("main.ts")).toEqual(prints("1 2 three 4 5 true true"));
    });

    test("gives CommonJS its whole environment, with --require too", () => {
      const { run } = setUp({
        "package.json": {},
        "tools.ts": TOOL,
        "main.ts": `import { greet } from "./tools";
          console.log(greet.schema.name, require.main === module, __filename in require.cache);`,
      });
      expect(run("main.ts")).toEqual(prints("greet true true"));
      expect(run("main.ts", "--require")).toEqual(prints("greet true true"));
    });

    test("allows top-level await in a package with no type", () => {
      const { run } = setUp({
        "package.json": {},
        "tools.ts": TOOL,
        "main.ts": 'import { greet } from "./tools";\nconsole.log(await greet.schema.name);',
      });
      expect(run("main.ts")).toEqual(prints("greet"));
    });

    test("compiles JavaScript", () => {
      const body =
        "/** @param {string} who */\nconst greet = tool((who) => String(who));\nconsole.log(greet.schema.parameters.properties.who.type);";
      const { run } = setUp({
        "main.js": `import { tool } from "toolsig";\n${body}`,
        "main.cjs": `const { tool } = require("toolsig");\n${body}`,
      });
      expect(run("main.js")).toEqual(prints("string"));
      expect(run("main.cjs")).toEqual(prints("string"));
    });

    test.each(["alone", "before tsx", "after tsx"] as const)("imports a CommonJS package %s", (order) => {
      const { root } = setUp(
        {
          "node_modules/legacy/index.js": 'exports.word = require("./word.js");',
          "node_modules/legacy/word.js": "module.exports = typeof require.cache;",
          "main.ts": `import { word } from "legacy";\n${TOOL}console.log(word, greet.schema.name);`,
        },
        { ...NATIVE, tsx: "node_modules/tsx" },
      );
      expect(runAll(root, [[node, ...LOADERS[order], "main.ts"]])).toEqual(prints("object greet"));
    });
  });
}
