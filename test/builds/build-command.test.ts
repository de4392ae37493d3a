import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { describe, expect, test } from "vitest";
import { CLASSIC, createProject, type Project, WEATHER, WEATHER_SCHEMA } from "../cli/support.js";

const TSC = "node_modules/typescript/bin/tsc";
const PLUGINS = [{ transform: "toolsig/transformer", transformProgram: true }];
const BAD_TOOL = 'import { tool } from "toolsig";\n\nexport const bad = tool((done: () => void) => done());\n';
const TYPE_ERROR = "export const count: number = 'three';\n";

const tsconfig = (options = {}, rest = {}) => ({
  compilerOptions: {
    module: "nodenext",
    target: "es2022",
    lib: ["es2022"],
    types: [],
    skipLibCheck: true,
    rootDir: "src",
    outDir: "dist",
    plugins: PLUGINS,
    ...options,
  },
  include: ["src"],
  ...rest,
});

function schemaOf(project: Project, file: string, name = "getWeather") {
  const script = `import("./${file}").then((exports) => console.log(JSON.stringify(exports.${name}.schema)))`;
  const { stdout, stderr } = project.node(["-e", script]);
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

/** Reads the outputs, and removes them. */
function takeOutputs(project: Project, folder = "dist"): Record<string, string> {
  const names = existsSync(project.path(folder)) ? readdirSync(project.path(folder)) : [];
  const outputs = Object.fromEntries(names.map((name) => [name, project.read(`${folder}/${name}`)]));
  rmSync(project.path(folder), { recursive: true, force: true });
  return outputs;
}

describe("with no tools, it does what tsc does", () => {
  const fine = "export const enum Level { Low = 1 }\nexport const level = Level.Low;\n";
  const hidden = "export const made = () => new (class { private secret = 1 })();\n";
  test.each([
    ["a clean build", { declaration: true, declarationMap: true, sourceMap: true }, { "src/a.ts": fine }, []],
    ["a type error", {}, { "src/a.ts": TYPE_ERROR, "src/b.ts": TYPE_ERROR }, []],
    ["a syntax error, which hides type errors", {}, { "src/a.ts": TYPE_ERROR, "src/b.ts": "const = ;" }, []],
    ["noEmitOnError", { noEmitOnError: true }, { "src/a.ts": TYPE_ERROR }, []],
    ["noEmit", { noEmit: true }, { "src/a.ts": TYPE_ERROR }, []],
    ["emitDeclarationOnly", { declaration: true, emitDeclarationOnly: true }, { "src/a.ts": fine }, []],
    ["a declaration error", { declaration: true }, { "src/a.ts": hidden, "src/b.ts": fine }, []],
    ["a declaration error under noEmit", { declaration: true, noEmit: true }, { "src/a.ts": hidden }, []],
    ["a declaration error under noEmitOnError", { declaration: true, noEmitOnError: true }, { "src/a.ts": hidden }, []],
    ["an unknown option", { strcit: true }, { "src/a.ts": TYPE_ERROR }, []],
    ["options that clash", { moduleResolution: "bundler" }, { "src/a.ts": TYPE_ERROR }, []],
    ["no inputs", {}, {}, []],
    [
      "JSON and JavaScript",
      { allowJs: true, declaration: true },
      { "src/a.js": 'export { default } from "./b.json" with { type: "json" };', "src/b.json": "[1]" },
      [],
    ],
    [
      "options on the command line",
      {},
      { "src/a.ts": fine },
      ["--target", "es2015", "--declaration", "--removeComments"],
    ],
    [
      "JSON that stays in place",
      { outDir: undefined },
      { "src/a.cts": `import "./b.json";\n${TYPE_ERROR}`, "src/b.json": "[1]" },
      [],
    ],
    ["an unknown flag", {}, { "src/a.ts": fine }, ["--nonsense"]],
    ["noCheck", { noCheck: true }, { "src/a.ts": TYPE_ERROR }, []],
  ])("%s", (_, options, files, args) => {
    const project = createProject({ "tsconfig.json": tsconfig(options), ...files });
    const expected = [project.node([TSC, ...args], { env: project.env }), takeOutputs(project)];
    expect([project.toolsig(["build", ...args]), takeOutputs(project)]).toEqual(expected);
  });

  test("it never writes over a source", () => {
    const source = "export const   a = 1\n";
    const project = createProject({
      "tsconfig.json": tsconfig({ allowJs: true, outDir: undefined }),
      "src/a.js": source,
    });
    expect(project.toolsig(["build"])).toMatchObject({ status: 1, stdout: expect.stringContaining("TS5055") });
    expect(project.read("src/a.js")).toBe(source);
  });
});

test.each([
  ["ES modules", {}, "weather.ts", "weather.js"],
  ["CommonJS for an old target", { target: "es2015" }, "weather.cts", "weather.cjs"],
  ["no strictNullChecks", { strict: false }, "weather.ts", "weather.js"],
  [
    "noEmitOnError and a byte order mark",
    { noEmitOnError: true, emitBOM: true, sourceMap: true },
    "weather.ts",
    "weather.js",
  ],
])("compiles tools: %s", (_, options, source, output) => {
  const project = createProject({ "tsconfig.json": tsconfig(options), [`src/${source}`]: WEATHER });
  expect(project.toolsig(["build"])).toMatchObject({ status: 0, output: "" });
  expect(schemaOf(project, `dist/${output}`)).toEqual(WEATHER_SCHEMA);
});

test("keeps a null that the project's options would drop, and checks by those options", () => {
  const source =
    'import { tool } from "toolsig";\nconst n: number = null;\nexport const t = tool((q: string | null) => n);';
  const project = createProject({ "tsconfig.json": tsconfig({ strict: false }), "src/a.ts": source });
  expect(project.toolsig(["build"]).status).toBe(0);
  expect(schemaOf(project, "dist/a.js", "t").parameters.properties.q).toEqual({ type: ["string", "null"] });
});

test("text that looks like a placeholder or a replacement pattern stays text", () => {
  const source =
    'import { tool } from "toolsig";\n/** toolsigData0 costs $& or $1 */\nexport const t = tool((toolsigData_0: string,) => "toolsigData0",);';
  const project = createProject({ "tsconfig.json": tsconfig(), "src/a.ts": source });
  expect(project.toolsig(["build"]).status).toBe(0);
  expect(schemaOf(project, "dist/a.js", "t").description).toBe("toolsigData0 costs $& or $1");
  expect(project.read("dist/a.js")).toContain('(toolsigData_0) => "toolsigData0"');
});

test("declarations and their maps are tsc's", () => {
  const project = createProject({
    "tsconfig.json": tsconfig({ declaration: true, declarationMap: true }),
    "src/a.ts": WEATHER,
  });
  project.node([TSC]);
  const { "a.js": _, ...declarations } = takeOutputs(project);
  project.toolsig(["build"]);
  expect(Object.keys(declarations)).toEqual(["a.d.ts", "a.d.ts.map"]);
  expect(takeOutputs(project)).toMatchObject(declarations);
});

test.each(["sourceMap", "inlineSourceMap"])(
  "%s points at the user's text, also after a call on the same line",
  (option) => {
    const line =
      'export const all = [tool((a: string) => "é😀", { name: "a" }), tool((b: number) => marker(b), { name: "b" }), marker(2)];';
    const source = `import { tool } from "toolsig";\r\nconst marker = (n: number) => n;\r\n${line}\r\n`;
    const project = createProject({
      "tsconfig.json": tsconfig({ [option]: true, inlineSources: true }),
      "src/a.ts": source,
    });
    expect(project.toolsig(["build"]).status).toBe(0);
    const code = project.read("dist/a.js");
    const payload = JSON.parse(
      option === "sourceMap"
        ? project.read("dist/a.js.map")
        : Buffer.from(code.split("base64,")[1] ?? "", "base64").toString(),
    );
    expect(payload).toMatchObject({ sources: ["../src/a.ts"], sourcesContent: [source] });
    const lines = code.split("\n");
    for (const needle of ["marker(b)", "marker(2)"]) {
      const row = lines.findIndex((text) => text.includes(needle));
      const generatedColumn = lines[row]?.indexOf(needle) ?? 0;
      const entry = new SourceMap(payload).findEntry(row, generatedColumn);
      expect(entry).toMatchObject({ generatedColumn, originalLine: 2, originalColumn: line.indexOf(needle) });
    }
  },
);

test("a tool's error fails the build in the compiler's format, and noEmitOnError holds the outputs back", () => {
  const project = createProject({ "tsconfig.json": tsconfig(), "src/bad.ts": BAD_TOOL });
  const stdout = expect.stringMatching(/^src\/bad\.ts\(3,\d+\): error TS77\d+: toolsig: .*\n$/);
  expect(project.toolsig(["build", "--noEmitOnError"])).toMatchObject({ status: 1, stdout });
  expect(takeOutputs(project)).toEqual({});
  expect(project.toolsig(["build"])).toMatchObject({ status: 2, stdout });
  expect(project.toolsig(["build", "--pretty"]).stdout).toMatch(/export const bad.*~~~.*Found 1 error\./s);
});

const solution = {
  "tsconfig.json": { files: [], references: [{ path: "app" }, { path: "lib" }] },
  "lib/tsconfig.json": tsconfig({ composite: true, removeComments: true }),
  "lib/src/query.ts": "export interface Query {\n  /** @maximum 5 */\n  top: number;\n}\n",
  "app/tsconfig.json": tsconfig({ composite: true }, { references: [{ path: "../lib" }] }),
  "app/src/main.ts":
    'import { tool } from "toolsig";\nimport type { Query } from "../../lib/src/query.js";\nexport const t = tool((q: Query) => q);\n',
};

test("-b builds references first, and is never stale", () => {
  const project = createProject(solution);
  const maximum = () => schemaOf(project, "app/dist/main.js", "t").parameters.properties.top.maximum;
  expect(project.toolsig(["build", "-b"])).toMatchObject({ status: 0, output: "" });
  expect([maximum(), readdirSync(project.path("lib/dist"))]).toEqual([5, ["query.d.ts", "query.js"]]);
  project.write({
    "lib/src/query.ts": solution["lib/src/query.ts"].replace("5", "9") + TYPE_ERROR,
    "app/src/more.ts": TYPE_ERROR,
  });
  const { status, stdout } = project.toolsig(["build", "-b", "app"]);
  expect([status, maximum(), stdout.match(/^[\w/.]+/gm)]).toEqual([2, 9, ["lib/src/query.ts", "app/src/more.ts"]]);
});

test("-b writes the declarations that tsc -b writes, also for a type inferred from another project", () => {
  const project = createProject({
    ...solution,
    "lib/src/make.ts": 'import type { Query } from "./query.js";\nexport const make = (): Query => ({ top: 1 });\n',
    "app/src/made.ts": 'import { make } from "../../lib/src/make.js";\nexport const made = make();\n',
  });
  const declarations = () => ["app/dist/made.d.ts", "app/dist/main.d.ts", "lib/dist/make.d.ts"].map(project.read);
  expect(project.toolsig(["build", "-b"]).status).toBe(0);
  const ours = declarations();
  expect(project.node([TSC, "-b", "--force"]).status).toBe(0);
  expect(ours).toEqual(declarations());
});

test("references that form a cycle, or lead nowhere, are named", () => {
  const project = createProject({
    ...solution,
    "lib/tsconfig.json": tsconfig({ composite: true }, { references: [{ path: "../app" }] }),
  });
  expect(project.toolsig(["build", "-b"])).toMatchObject({ status: 4, stderr: expect.stringContaining("cycle") });
  rmSync(project.path("lib"), { recursive: true });
  expect(project.toolsig(["build", "-b"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/lib does not exist/),
  });
});

describe.each([
  ["7", undefined],
  ["6", CLASSIC],
])("check on TypeScript %s", (_, packages) => {
  test("follows references, reports both kinds of error and writes nothing", () => {
    const project = createProject(solution, packages);
    expect(project.toolsig(["check"])).toMatchObject({
      status: 0,
      output: expect.stringMatching(/^app\/src\/main\.ts\(3,18\): warning TS77074: toolsig: t: .*no description.*\n$/),
    });
    project.write({ "app/src/bad.ts": BAD_TOOL, "lib/src/more.ts": TYPE_ERROR });
    const { status, stdout } = project.toolsig(["check"]);
    expect(status).toBe(2);
    expect(stdout).toMatch(/^lib\/src\/more\.ts\(1,14\): error TS2322/m);
    expect(stdout).toMatch(/^app\/src\/bad\.ts\(3,\d+\): error TS77/m);
    expect(["app", "lib"].flatMap((folder) => readdirSync(project.path(folder)))).toEqual([
      "src",
      "tsconfig.json",
      "src",
      "tsconfig.json",
    ]);
  });
});

test.each([
  ["7", undefined],
  ["6", { ...CLASSIC, "ts-patch": "node_modules/ts-patch" }],
])("on TypeScript %s, a library cannot strip its guards, and an application can", (_, packages) => {
  const project = createProject(
    {
      "tsconfig.json": tsconfig({ declaration: true, removeComments: true }),
      "src/a.ts": "/** @destructive */\nexport function wipe(id: string) {}\n",
    },
    packages,
  );
  expect(project.toolsig(["build"])).toMatchObject({ status: 0, output: "" });
  project.write({ "package.json": { type: "module", exports: { types: "./dist/a.d.ts", default: "./dist/a.js" } } });
  expect(project.toolsig(["build"])).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/a\.ts\(1,5\): error TS77073/),
  });
});

test("on TypeScript 6, build runs tspc or names the fix", () => {
  const files = { "tsconfig.json": tsconfig(), "src/a.ts": WEATHER };
  const unpatched = createProject(files, CLASSIC);
  expect(unpatched.toolsig(["build"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("npm install -D ts-patch@4"),
  });
  unpatched.write({ "tsconfig.json": {} });
  expect(unpatched.toolsig(["build"]).stderr).toContain("npx toolsig init");
  const project = createProject(files, { ...CLASSIC, "ts-patch": "node_modules/ts-patch" });
  expect(project.toolsig(["build"])).toMatchObject({ status: 0, output: "" });
  expect(schemaOf(project, "dist/a.js")).toEqual(WEATHER_SCHEMA);
  expect(project.toolsig(["build", "-b", "--force", "--verbose"]).stdout).toContain("forcibly rebuilt");
});

test.each([[["-v"]], [["-b", "-d"]], [["-showconfig"]], [["--traceResolution"]]])(
  "refuses %j, which asks tsc for another job",
  (flags) => {
    const project = createProject({ "tsconfig.json": tsconfig(), "src/a.ts": WEATHER });
    expect(project.toolsig(["build", ...flags])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Use tsc for it"),
    });
  },
);

test("says what is missing", () => {
  expect(createProject({}).toolsig(["build", "-p", "nowhere"]).stderr).toBe("toolsig: nowhere does not exist.\n");
  expect(createProject({ "tsconfig.json": "{}" }, {}).toolsig(["build"]).stderr).toContain("npm install -D typescript");
});

test("compiles files in UTF-16, and files with half a character in a comment", () => {
  const project = createProject({ "tsconfig.json": { compilerOptions: { module: "nodenext", skipLibCheck: true } } });
  const source = (from: string) =>
    `import { tool } from "${from}";\n/** Greets */\nexport const t = tool((who: string) => who);\nconsole.log(t.schema.description);\n`;
  writeFileSync(project.path("wide.ts"), `\uFEFF// 東京\n${source("toolsig")}`, "utf16le");
  writeFileSync(project.path("kit.ts"), Buffer.from('\uFEFFexport * from "toolsig";', "utf16le").swap16());
  writeFileSync(project.path("cut.ts"), `// \xe2\x82 \xf0\x9f\x8e\n${source("./kit.js")}`, "latin1");
  expect(project.toolsig(["build"])).toMatchObject({ status: 0, output: "" });
  for (const file of ["wide.js", "cut.js"]) expect(project.node([file]).output).toBe("Greets\n");
});

// Bodies are searched only if the program's text mentions a guard, so each of these needs a program of its own.
test.each([
  ["tool((sum: { n: number }) => sum.n, { input: Sum })"],
  ["tool((sum: { n: number }) => sum.n, { parameters: { n: { enum: [1] } } })"],
  ['fromSchema({ name: "pay", parameters: Sum, annotations: { destructiveHint: true } }, (sum) => sum.n)'],
])("no tool's body goes past %s, though it is the only guard", (inner) => {
  const project = createProject({
    "tsconfig.json": tsconfig(),
    "src/a.ts": `import { type InputSchema, ${inner.split("(")[0]}, tool as make } from "toolsig";
      declare const Sum: InputSchema<{ n: number }, { n: number }>;
      const pay = ${inner};
      export const t = make((n: number) => [pay({ n })]);`,
  });
  expect(project.toolsig(["check"]).output).toContain("error TS77070");
});

test("a TypeScript file with only fromSchema has its handlers checked", () => {
  const project = createProject({
    "tsconfig.json": tsconfig(),
    "src/wipe.ts": "/** @destructive */\nexport function wipe() {}\n",
    "src/a.ts":
      'import { fromSchema } from "toolsig";\nimport { wipe } from "./wipe.js";\nfromSchema({ name: "t" }, wipe);',
  });
  expect(project.toolsig(["check"]).output).toMatch(/error TS77076.*`@destructive`.*`needsApproval`/);
});
