import { expect, test } from "vitest";
import { CLASSIC, createProject, NATIVE, WEATHER } from "../cli/support.js";

const PLUGIN = '{ "name": "toolsig/editor" }, { "transform": "toolsig/transformer", "transformProgram": true }';

/** Runs `init` twice, and gives the files and what it said. The second run must change nothing. */
function init(files: Record<string, string | object>, packages = NATIVE) {
  const project = createProject(files, packages);
  const read = () =>
    Object.fromEntries(["package.json", ...Object.keys(files)].map((file) => [file, project.read(file)]));
  const { status, stderr } = project.toolsig(["init"]);
  const after = read();
  expect([project.toolsig(["init"]).status, read()]).toEqual([status, after]);
  return { project, status, stderr, after };
}

test("on TypeScript 7, scripts that emit with tsc run toolsig build, which then works", () => {
  const scripts = { build: "rimraf dist && tsc -p .", dev: "tsc --watch", types: "tsc --noEmit", other: "vue-tsc" };
  const tsconfig = '{ "compilerOptions": { "module": "nodenext", "skipLibCheck": true } }';
  const { project, after } = init({
    "package.json": { type: "module", scripts },
    "tsconfig.json": tsconfig,
    "a.ts": WEATHER,
  });
  expect(JSON.parse(after["package.json"]).scripts).toEqual({
    ...scripts,
    build: "rimraf dist && toolsig build -p .",
    dev: "toolsig build --watch",
  });
  expect(after["tsconfig.json"]).toBe(tsconfig);
  expect(project.toolsig(["build"]).status).toBe(0);
});

test.each([
  [
    '\uFEFF{\r\n\t// Ünïcode\r\n\t"compilerOptions": { // ours\r\n\t\t"strict":   true, /* yes */\r\n\t},\r\n}\r\n',
    `\uFEFF{\r\n\t// Ünïcode\r\n\t"compilerOptions": { // ours\r\n\t\t"plugins": [${PLUGIN}],\r\n\t\t"strict":   true, /* yes */\r\n\t},\r\n}\r\n`,
  ],
  [
    '{ "compilerOptions": { "plugins": [{ "name": "next" }] } }',
    `{ "compilerOptions": { "plugins": [${PLUGIN}, { "name": "next" }] } }`,
  ],
  ['{\n    "compilerOptions": {\n    }\n}', `{\n    "compilerOptions": {\n        "plugins": [${PLUGIN}]\n    }\n}`],
  ['{\n  "include": ["src"]\n}', `{\n  "compilerOptions": { "plugins": [${PLUGIN}] },\n  "include": ["src"]\n}`],
])("on TypeScript 6, adds the transformer and keeps the rest of %j", (before, expected) => {
  const { after, stderr } = init({ "tsconfig.json": before }, CLASSIC);
  expect(after["tsconfig.json"]).toBe(expected);
  expect(JSON.parse(after["package.json"]).scripts).toEqual({ build: "tspc" });
  expect(stderr).toContain("npm install -D ts-patch@4");
});

test("does not hide inherited plugins, and picks ts-patch 3 for TypeScript 5", () => {
  const tsconfig = '{ "extends": "./base.json" }';
  const files = {
    "package.json": { devDependencies: { typescript: "~5.9.2" } },
    "base.json": { compilerOptions: { plugins: [{ name: "other" }] } },
    "tsconfig.json": tsconfig,
  };
  const { after, stderr } = init(files, {} as typeof NATIVE);
  expect(after["tsconfig.json"]).toBe(tsconfig);
  expect(stderr).toMatch(/"transform":"toolsig\/transformer".*ts-patch@3/s);
});

test.each([
  [
    "vite.config.ts",
    "import { defineConfig } from 'vite'\n\nexport default defineConfig({\n  plugins: [react()],\n})\n",
    "import toolsig from 'toolsig/vite'\nimport { defineConfig } from 'vite'\n\nexport default defineConfig({\n  plugins: [toolsig(), react()],\n})\n",
  ],
  [
    "webpack.config.cjs",
    '"use strict";\n/** @type {object} */\nconst config = {\n  resolve: { plugins: [] },\n};\nmodule.exports = config;\n',
    '"use strict";\nconst toolsig = require("toolsig/webpack");\n/** @type {object} */\nconst config = {\n  plugins: [toolsig()],\n  resolve: { plugins: [] },\n};\nmodule.exports = config;\n',
  ],
  [
    "tsup.config.ts",
    "export default {};",
    'import toolsig from "toolsig/esbuild";\nexport default {esbuildPlugins: [toolsig()]};',
  ],
  [
    "next.config.ts",
    "const config: NextConfig = {\n  /* options */\n};\nexport default config;\n",
    'const config: NextConfig = {\n  turbopack: { rules: { "*.{ts,tsx}": { loaders: ["toolsig/loader"] } } }\n  /* options */\n};\nexport default config;\n',
  ],
])("adds the plugin to %s, and leaves tsc alone", (file, before, expected) => {
  const scripts = { build: "tsc -b && bundle" };
  const { after } = init({ "package.json": { scripts }, "tsconfig.json": "{}", [file]: before });
  expect([after[file], JSON.parse(after["package.json"]).scripts]).toEqual([expected, scripts]);
  expect(init({ [file]: before }, CLASSIC).after[file]).toBe(expected);
});

test.each([
  ["rollup.config.js", "export default { plugins: [], ...shared };", "toolsig/rollup"],
  ["vite.config.ts", "export default merge(base, {});", "toolsig/vite"],
  ["next.config.ts", "export default { turbopack: {} };", "toolsig/loader"],
  ["next.config.ts", "export default withMdx({});", "toolsig/loader"],
  ["jest.config.js", 'export default { preset: "jest-expo" };', "toolsig/jest"],
])("prints what it cannot add safely to %s", (file, text, line) => {
  const { after, status, stderr } = init({ [file]: text });
  expect([after[file], status]).toEqual([text, 1]);
  expect(stderr).toMatch(new RegExp(`Add to ${file}:\n.*${line}`));
});

test.each([
  [{ dependencies: { next: "^15.5.0" } }, true],
  [{ dependencies: { next: "16.0.1" }, scripts: { build: "next build --webpack" } }, true],
  [{ dependencies: { next: "16.0.1" }, scripts: { build: "next build" } }, false],
])("tells from %j whether Next.js needs the webpack plugin", (manifest, isNeeded) => {
  const { stderr } = init({ "package.json": manifest, "next.config.js": "export default {};" });
  expect(stderr.includes("toolsig/webpack")).toBe(isNeeded);
});

test("with TypeScript but no tsconfig.json, says how to get a build", () => {
  expect(init({}).stderr).toContain("npx tsc --init");
});

test("changes nothing when a file cannot be read", () => {
  const files = { "vitest.config.ts": "export default {};", "tsconfig.json": '{\n  "compilerOptions": {\n' };
  expect(init(files)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("tsconfig.json:3 is not valid JSON"),
    after: files,
  });
});

test.each([
  [{}, true],
  [{ devDependencies: { typescript: "~7.0.2" } }, true],
  [{ devDependencies: { typescript: "^7.1.0" }, scripts: { start: "bun main.ts" } }, true],
  [{ devDependencies: { typescript: "^7.1.0" } }, false],
  [{ devDependencies: { "ts-morph": "^29.1.1" } }, false],
])("tells from %j whether ts-morph is needed", (manifest, isNeeded) => {
  const { stderr } = init({ "package.json": manifest, "vite.config.ts": "export default {};" }, {} as typeof NATIVE);
  expect(stderr.includes("npm install -D ts-morph")).toBe(isNeeded);
  expect(stderr).toContain("Add to vite.config.ts");
});

const chained = (rest: string) => `["toolsig/jest", { "transformer": ${rest} }]`;
test.each([
  [
    "jest.config.js",
    `module.exports = { transform: { '.(t|j)s$': 'ts-jest' } };`,
    `'.(t|j)s$': ${chained("'ts-jest'")}`,
  ],
  ["jest.config.ts", 'export default { preset: "ts-jest" };', `tsx?$": ${chained('"ts-jest"')}`],
  ["jest.config.json", "{}", String.raw`tsx?$": "toolsig/jest", "\\.[cm]?jsx?$": "babel-jest"`],
  ["package.json", '{ "jest": { "transform": { "ts$": ["@swc/jest", {}] } } }', chained('"@swc/jest", "options": {}')],
])("puts toolsig before Jest's transformer in %s", (file, text, expected) => {
  expect(init({ [file]: text }).after[file]).toContain(expected);
});

test.each([
  [{ build: "rimraf dist && vite build", lint: "anything" }, undefined],
  [{ build: "toolsig compile a.ts --out b.ts && parcel build" }, undefined],
  [{ build: "npm run site", site: "NODE_ENV=production parcel build" }, "site: parcel build"],
  [{ build: "vite build && tsc" }, "build: tsc"],
  [{ dev: "ts-node server.ts" }, "dev: ts-node server.ts"],
  [{ build: "npm run build --workspaces" }, "build: npm run build --workspaces"],
])("with the scripts %j, what is left is %j", (scripts, left) => {
  const { status, stderr } = init({
    "package.json": { scripts },
    "tsconfig.json": {},
    "vite.config.ts": "export default {};",
  });
  expect([status, stderr]).toEqual([left ? 1 : 0, expect.stringContaining(left ?? "toolsig is set up")]);
});

test("a script that runs TypeScript with tsx then compiles its tools", () => {
  const files = {
    "package.json": { type: "module", scripts: { start: "tsx a.ts" } },
    "a.ts": `${WEATHER}console.log(getWeather.schema.name)`,
  };
  const { project, status, after } = init(files, { ...NATIVE, tsx: "node_modules/tsx" });
  const [, ...args] = JSON.parse(after["package.json"]).scripts.start.split(" ");
  expect([status, project.node(["node_modules/tsx/dist/cli.mjs", ...args]).output]).toEqual([0, "getWeather\n"]);
});

test("points wrangler.toml at a copy that its build command writes", () => {
  const { status, after } = init({
    "wrangler.toml": 'main = "src/a.ts" # ours\r\n[vars]\r\nA = 1\r\n',
    ".gitignore": "dist",
  });
  expect([status, after["wrangler.toml"], after[".gitignore"]]).toEqual([
    0,
    'main = "src/a.compiled.ts" # ours\r\n[vars]\r\nA = 1\r\n\r\n[build]\r\ncommand = "npx toolsig compile src/a.ts --out src/a.compiled.ts"\r\n',
    "dist\n*.compiled.*\n*.compiled/\n",
  ]);
});

test.each([
  [{ "nest-cli.json": { projects: { api: {} } } }, '"build": "nest build"'],
  [
    { "nest-cli.json": { projects: { api: {} } }, "package.json": { scripts: { build: "nest build" } } },
    "build: nest build",
  ],
  [
    {
      "package.json": { scripts: { build: "mastra build" } },
      "src/mastra/index.ts": "",
      "src/mastra/public/a.txt": "",
    },
    "build: mastra build",
  ],
  [{ "wrangler.json": { main: "src/a.ts", build: { command: "make" } } }, "set main to src/a.compiled.ts"],
])("does not report success for %j", (files, left) => {
  expect(init(files)).toMatchObject({ status: 1, stderr: expect.stringContaining(left) });
});
