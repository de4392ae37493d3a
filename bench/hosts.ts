// How each bundler and test runner is set up to handle one file, with a plugin or without.
import { type Files, installed } from "./harness/projects.js";

export const ENTRY = "src/part0.ts";
/** Where every bundler writes. */
export const BUNDLE = "dist/part0.js";

export interface Host {
  label: string;
  /** toolsig's entry point for this host. */
  plugin: string;
  files(plugin: string | undefined): Files;
  args(plugin: string | undefined): string[];
  /** A runner loads the tools, and so checks them. A bundler's output is loaded afterwards. */
  kind: "bundler" | "runner";
}

const EXTERNAL = "external: (id) => /^(toolsig|typia)/.test(id)";

const header = (plugin: string | undefined): string =>
  plugin ? `import plugin from "${plugin}";\nconst plugins = [plugin()];\n` : "const plugins = [];\n";

/** Untransformed tools throw as they load, which is all that a run without a plugin has to show. */
const expectation = (plugin: string | undefined, load: string): string =>
  `const loaded = await (async () => ${load})().then(() => true, (error) => ${plugin ? "error" : "false"});
if (loaded !== ${plugin !== undefined}) throw loaded;`;

const bundler = (label: string, body: string, more: Files = {}): Host => ({
  label,
  kind: "bundler",
  plugin: `toolsig/${label.toLowerCase()}`,
  files: (plugin) => ({ "build.js": header(plugin) + body, ...more }),
  args: () => ["build.js"],
});

const webpackLike = (label: string, name: string): Host =>
  bundler(
    label,
    `import bundle from "${name}";
bundle({
  mode: "none",
  entry: "./${ENTRY}",
  externals: ["toolsig"],
  externalsType: "module",
  experiments: { outputModule: true },
  output: { filename: "part0.js", module: true, library: { type: "module" } },
  module: { rules: [{ test: /\\.ts$/, loader: "./strip.cjs" }] },
  plugins,
}, (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
});`,
    { "strip.cjs": `module.exports = (code) => require("esbuild").transformSync(code, { loader: "ts" }).code;` },
  );

export const VITE = bundler(
  "Vite",
  `import { build } from "vite";
await build({ logLevel: "error", plugins, build: { ssr: "${ENTRY}", rolldownOptions: { ${EXTERNAL} } } });`,
);

const VITEST: Host = {
  label: "Vitest",
  kind: "runner",
  plugin: "toolsig/vite",
  files: (plugin) => ({
    "vitest.config.js": `${header(plugin)}export default { plugins };`,
    "tools.test.js": `import { test } from "vitest";
test("loads", async () => { ${expectation(plugin, `import("./${ENTRY}")`)} }, 60_000);`,
  }),
  args: () => [installed("vitest/vitest.mjs"), "run"],
};

const JEST: Host = {
  label: "Jest",
  kind: "runner",
  plugin: "toolsig/jest",
  files: (plugin) => ({
    "jest.config.json": {
      cacheDirectory: "node_modules/.cache/jest",
      transform: { "\\.ts$": plugin ?? "./strip.cjs" },
    },
    "strip.cjs": `exports.process = (code) => require("esbuild").transformSync(code, { loader: "ts", format: "cjs" });`,
    "tools.test.cjs": `test("loads", async () => { ${expectation(plugin, `require("./${ENTRY}")`)} }, 60_000);`,
  }),
  args: () => [installed("jest/bin/jest.js"), "--no-watchman"],
};

const REGISTER: Host = {
  label: "`node --import`",
  kind: "runner",
  plugin: "toolsig/register",
  files: (plugin) => ({ "main.js": expectation(plugin, `import("./${ENTRY}")`) }),
  args: (plugin) => ["--import", plugin ?? "tsx", "main.js"],
};

export const HOSTS: Host[] = [
  VITE,
  VITEST,
  bundler(
    "Rollup",
    `import { transformSync } from "esbuild";
import { rollup } from "rollup";
plugins.push({ name: "strip", transform: (code) => transformSync(code, { loader: "ts" }).code });
const bundle = await rollup({ input: "${ENTRY}", ${EXTERNAL}, plugins });
await bundle.write({ dir: "dist" });
await bundle.close();`,
  ),
  bundler(
    "Rolldown",
    `import { build } from "rolldown";
await build({ input: "${ENTRY}", ${EXTERNAL}, plugins, output: { dir: "dist" } });`,
  ),
  bundler(
    "esbuild",
    `import { build } from "esbuild";
await build({ entryPoints: ["${ENTRY}"], bundle: true, format: "esm", packages: "external", outdir: "dist", plugins });`,
  ),
  webpackLike("webpack", "webpack"),
  webpackLike("Rspack", "@rspack/core"),
  JEST,
  REGISTER,
];
