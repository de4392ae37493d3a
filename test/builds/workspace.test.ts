import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { toCompiledFile } from "../../transformer/hosts/common/compile.js";
import { Workspace } from "../../transformer/workspace/workspace.js";
import { createConsumer } from "../support/consumer.js";
import { CHANGES, SHOWS_Q } from "./support/changes.js";
import { CLASSIC, NATIVE, TS_MORPH } from "./support/host-checks.js";

const OPTIONS = { strict: true, module: "nodenext", lib: ["es2022"], types: [] };
const TOOL = 'import { tool } from "toolsig";\n';
const takes = (type: string, imports = ""): string =>
  `${TOOL}${imports}\nexport const t = tool((a: ${type}, b: 0) => {});\n`;
const TAKES_Q = takes("Q", 'import type { Q } from "./q.js";');

function setUp(packages: Record<string, string>, files: Record<string, string | object>) {
  const project = createConsumer(packages);
  const workspace = new Workspace();
  onTestFinished(() => {
    workspace.close();
    project.remove();
  });
  project.write(files);
  const analyse = (file = "a.ts", text = project.read(file)) =>
    workspace.analyse(project.path(file), text) ?? expect.fail(`${file} was skipped`);
  return {
    ...project,
    workspace,
    analyse,
    link(name: string, folder: string) {
      mkdirSync(project.path("node_modules/@repo"), { recursive: true });
      symlinkSync(project.path(folder), project.path(`node_modules/${name}`), "junction");
    },
    /** The schema of the first tool's parameter `a`. */
    read(file?: string, text?: string) {
      const { calls, diagnostics } = analyse(file, text);
      expect(diagnostics).toEqual([]);
      return calls[0].data.schema.parameters.properties.a;
    },
  };
}

describe.each([
  ["native", NATIVE],
  ["classic", CLASSIC],
  ["ts-morph", TS_MORPH],
])("on the %s engine", (_engine, typescript) => {
  const configured = (files: Record<string, string | object>) =>
    setUp(typescript, { "tsconfig.json": { compilerOptions: OPTIONS }, ...files });

  describe("a file's project", () => {
    test("is found through a solution-style tsconfig, and what it extends is a dependency", () => {
      const { read, analyse, path } = setUp(typescript, {
        "tsconfig.json": { files: [], references: [{ path: "./tsconfig.node.json" }, { path: "./tsconfig.app.json" }] },
        "tsconfig.node.json": { compilerOptions: OPTIONS, include: ["vite.config.ts"] },
        "tsconfig.app.json": '\uFEFF{ // The app\r\n"extends": "./config/base.json", "include": ["src"], }',
        "config/base.json": { compilerOptions: { ...OPTIONS, paths: { "@/*": ["../src/*"] } } },
        "src/q.ts": "export type Q = string;",
        "src/a.ts": takes("Q", 'import type { Q } from "@/q.js";'),
      });
      expect(read("src/a.ts")).toEqual({ type: "string" });
      expect(analyse("src/a.ts").dependencies).toEqual(
        expect.arrayContaining(["src/q.ts", "tsconfig.app.json", "config/base.json"].map(path)),
      );
    });

    test("may be a jsconfig", () => {
      const { read } = setUp(typescript, {
        "jsconfig.json": { compilerOptions: { ...OPTIONS, paths: { "#/*": ["./*"] } } },
        "q.js": "/** @typedef {boolean} Q */\nexport {};",
        "a.js": `${TOOL}/** @param {import("#/q.js").Q} a */\nfunction f(a, b = 0) {}\nexport const t = tool(f);`,
      });
      expect(read("a.js")).toEqual({ type: "boolean" });
    });

    test("has defaults where there is no config", () => {
      const { read } = setUp(typescript, {
        "a.ts": TAKES_Q,
        "q.ts": "export type Q = Set<string>[];",
        "b.ts": takes("1"),
      });
      expect(read()).toMatchObject({ type: "array", items: { type: "array" } });
      expect(read("b.ts")).toMatchObject({ enum: [1] });
    });

    test("is the nearest one for a file that none includes, and keeps null when it is not strict", () => {
      const { read } = setUp(typescript, {
        "tsconfig.json": {
          compilerOptions: { ...OPTIONS, strict: false, paths: { "~/*": ["./src/*"] } },
          include: ["src"],
        },
        "src/q.ts": "export type Q = string | null;",
        "scripts/a.ts": takes("Q", 'import type { Q } from "~/q.js";'),
      });
      expect(read("scripts/a.ts")).toEqual({ type: ["string", "null"] });
    });

    test("reads a referenced project that is not built yet", () => {
      const { read, link } = configured({
        "lib/package.json": { name: "@repo/lib", type: "module", exports: "./dist/index.js" },
        "lib/tsconfig.json": { compilerOptions: { ...OPTIONS, composite: true, rootDir: "src", outDir: "dist" } },
        "lib/src/index.ts": 'export type Q = string;\nexport { tool as make } from "toolsig";',
        "app/tsconfig.json": { compilerOptions: OPTIONS, references: [{ path: "../lib" }] },
        "app/a.ts": 'import { make, type Q } from "@repo/lib";\nexport const t = make((a: Q) => {});',
      });
      link("@repo/lib", "lib");
      expect(read("app/a.ts")).toEqual({ type: "string" });
    });

    test("reports a broken config at its place, until it is mended", () => {
      const { analyse, read, write, path } = configured({ "a.ts": takes("string") });
      write({ "tsconfig.json": '{\n"compilerOptions": { "strickt": true } }' });
      expect(analyse().diagnostics).toMatchObject([{ fileName: path("tsconfig.json"), line: 2, severity: "error" }]);
      write({ "tsconfig.json": { extends: "./gone.json" } });
      expect(analyse().diagnostics).toMatchObject([{ message: expect.stringContaining("gone.json") }]);
      write({ "gone.json": { compilerOptions: OPTIONS } });
      expect(read()).toEqual({ type: "string" });
    });

    test("needs no other file for the methods of an injected interface", () => {
      const { analyse, path } = configured({
        "a.ts": `import { toolsOf } from "toolsig";
          export interface Billing { find(id: string): void }
          export class Agent { constructor(private billing: Billing) {} tools() { return toolsOf(this.billing, ["find"]); } }`,
        "main.ts": 'import { Agent } from "./a.js";\nnew Agent({ find() {} });',
      });
      expect(analyse().calls).toHaveLength(1);
      expect(analyse().dependencies).not.toContain(path("main.ts"));
    });

    test("holds globals that are declared by a file, or by a package that another file imports", () => {
      const { read, analyse } = configured({
        "base.d.ts": "interface Merged { x: 1 }",
        "more.ts": "declare global { interface Merged { y: 2 } }\nexport {};",
        "a.ts": takes("Merged"),
        "node_modules/ambient/index.d.ts": "declare global { const shelf: { id: string } }\nexport {};",
        "node_modules/ambient/package.json": { name: "ambient" },
        "main.ts": 'import "ambient";',
        "b.ts": `${TOOL}export const t = tool(() => shelf.id);`,
      });
      expect(read().required).toEqual(["x", "y"]);
      expect(analyse("b.ts").calls[0].data.returns).toEqual({ type: "string" });
    });
  });

  describe("a result is never stale", () => {
    test("after edits of the same size in quick succession", () => {
      const { read, write } = configured({ "a.ts": TAKES_Q });
      for (const digit of [1, 2, 3, 4]) {
        write({ "q.ts": `export type Q = ${digit};` });
        expect(read().enum).toEqual([digit]);
      }
    });

    test("for a file that was read ahead before the edit", () => {
      const names = ["a.ts", "b.ts", "c.ts", "d.ts"];
      const files = Object.fromEntries(names.map((name) => [name, TAKES_Q]));
      const { read, write } = configured({ ...files, "q.ts": "export type Q = 1;" });
      for (const name of names.slice(0, 3)) expect(read(name).enum).toEqual([1]);
      write({ "q.ts": "export type Q = 2;" });
      expect(read("d.ts").enum).toEqual([2]);
    });

    test("as a dependency is created, deleted and shadowed", () => {
      const { analyse, read, write, path } = setUp(typescript, {
        "a.ts": takes("Q", 'import type { Q } from "./deep/q";'),
      });
      expect(analyse()).toMatchObject({ calls: [], missing: expect.arrayContaining([path("deep/q.ts")]) });
      write({ "deep/q/index.ts": "export type Q = 1;" });
      expect(read().enum).toEqual([1]);
      write({ "deep/q.ts": "export type Q = 2;" });
      expect(read().enum).toEqual([2]);
      rmSync(path("deep"), { recursive: true });
      expect(analyse().diagnostics).toMatchObject([{ severity: "error" }]);
    });

    test("when a new file adds to a type, or the config points elsewhere", () => {
      const config = (target: string) => ({ compilerOptions: { ...OPTIONS, paths: { q: [target] } } });
      const { read, write } = configured({
        "tsconfig.json": config("./one.ts"),
        "one.ts": "export interface Q { x: 1 }",
        "two.ts": "export interface Q { z: 1 }",
        "a.ts": takes("Q", 'import type { Q } from "q";'),
      });
      expect(read().required).toEqual(["x"]);
      write({ "more.ts": 'declare module "./one.js" { interface Q { y: 1 } }\nexport {};' });
      expect(read().required).toEqual(["x", "y"]);
      write({ "tsconfig.json": config("./two.ts") });
      expect(read().required).toEqual(["z"]);
    });

    test("for many files that failed on one missing type", () => {
      const names = ["a.ts", "b.ts", "c.ts"];
      const { analyse, read, write } = configured(Object.fromEntries(names.map((name) => [name, TAKES_Q])));
      for (const name of names) expect(analyse(name).diagnostics).toMatchObject([{ severity: "error" }]);
      write({ "q.ts": "export type Q = 1;" });
      for (const name of names) expect(read(name).enum).toEqual([1]);
    });

    test.each(CHANGES)("when $name", ({ files, prepare, change }) => {
      const project = configured({ "a.ts": SHOWS_Q, "b.ts": SHOWS_Q, ...files });
      prepare?.(project);
      expect(project.read().required).toEqual(["old"]);
      change(project);
      // A file that is asked about for the first time must not be served from the old program either.
      for (const file of ["b.ts", "a.ts"]) expect(project.read(file).required).toContain("new");
    });

    test("after the workspace is closed", () => {
      const { read, workspace } = configured({ "a.ts": takes("1") });
      read();
      workspace.close();
      expect(read().enum).toEqual([1]);
    });
  });

  describe("the text that a host holds", () => {
    test("decides the offsets, with a byte order mark, CRLF or an earlier plugin's edit", () => {
      const saved = `\uFEFF// 東京 🎌\r\n${takes('"é"').replaceAll("\n", "\r\n")}`;
      const { analyse } = configured({ "a.ts": saved });
      for (const text of [saved, saved.slice(1), `/* ü 🎌 */${saved.slice(1)}`, saved]) {
        expect(toCompiledFile("a.ts", text, analyse("a.ts", text)).output?.code).toContain("=> {},void 0,{");
      }
    });

    test("counts for that file alone, and need not be on disk", () => {
      const own = (type: string) => `${takes("Q")}export type Q = ${type};`;
      const { read } = configured({ "q.ts": own("1"), "a.ts": TAKES_Q });
      expect(read().enum).toEqual([1]);
      expect(read("q.ts", own("2")).enum).toEqual([2]);
      expect(read().enum).toEqual([1]);
      expect(read("virtual.ts", TAKES_Q).enum).toEqual([1]);
    });

    test("may have half a character in a comment, as may a file that it imports", () => {
      const { analyse, read, path } = configured({});
      const damaged = (text: string) => Buffer.from(`// \xe2\x82 \xf0\x9f\x8e \xe9\n${text}`, "latin1");
      writeFileSync(path("a.ts"), damaged(TAKES_Q));
      writeFileSync(path("q.ts"), damaged("export type Q = {/** Why */x: 1};"));
      const text = readFileSync(path("a.ts"), "utf8");
      expect(analyse().calls).toMatchObject([{ insertion: { offset: text.lastIndexOf(")") } }]);
      expect(read().properties.x.description).toBe("Why");
    });

    test("may have been compiled already", () => {
      const text = takes("string");
      const { analyse } = configured({ "a.ts": text });
      const { offset, text: added } = analyse().calls[0].insertion;
      expect(analyse("a.ts", text.slice(0, offset) + added + text.slice(offset))).toMatchObject({
        calls: [],
        diagnostics: [],
      });
    });
  });
});

test("a compiler that dies is replaced, and nothing is written to a file that takes its pipe's number", async () => {
  const started: ChildProcess[] = [];
  const note = ({ process }) => void started.push(process);
  subscribe("child_process", note);
  onTestFinished(() => void unsubscribe("child_process", note));
  const { read, write, path, workspace } = setUp(NATIVE, { "a.ts": TAKES_Q, "q.ts": "export type Q = 1;" });
  expect(read().enum).toEqual([1]);

  // First Node has not yet heard of the death, and then it has closed the pipes.
  started[0].kill("SIGKILL");
  write({ "q.ts": "export type Q = 2;" });
  expect(read().enum).toEqual([2]);
  started[1].ref();
  started[1].kill("SIGKILL");
  await once(started[1], "exit");
  await setImmediate();
  const descriptors = Array.from({ length: 16 }, () => openSync(path("victim.txt"), "a+"));
  write({ "q.ts": "export type Q = 3;" });
  expect(read().enum).toEqual([3]);
  workspace.close();
  for (const descriptor of descriptors) closeSync(descriptor);
  expect([started.length, readFileSync(path("victim.txt"), "utf8")]).toEqual([3, ""]);
});

test("TypeScript 7.0, which has no API, gives way to ts-morph", () => {
  const { read } = setUp(TS_MORPH, {
    "node_modules/typescript/package.json": { name: "typescript", version: "7.0.2" },
    "a.ts": takes("Set<1>"),
  });
  expect(read()).toMatchObject({ type: "array", items: { enum: [1] } });
});
