import { documented, extending } from "../builds/support/documented.js";
import { describeHosts, type Host, NATIVE, RUN_OUTPUT, TS_MORPH } from "../builds/support/host-checks.js";
import { installed, program } from "./installed.js";

function webpackLike(name: string, module: string, packages: Host["packages"], rule: string, cache: string): Host {
  return {
    name,
    packages,
    files: {
      "dist/package.json": { type: "commonjs" },
      "documented.js": documented("// webpack.config.js").replace("/webpack", module === "webpack" ? "$&" : "/rspack"),
      "build.js": `import bundle from "${module}";
        import base from "./documented.js";
        const compiler = bundle({
          ...base,
          mode: "development",
          target: "node",
          devtool: "source-map",
          entry: "./src/main.ts",
          cache: ${cache},
          resolve: { extensionAlias: { ".js": [".ts", ".js"] } },
          module: { rules: [{ test: /\\.ts$/, ${rule} }] },
        });
        const print = (error, stats) => console.log(error ?? stats.toString("errors-warnings"));
        if (process.argv[2]) compiler.watch({}, print);
        else compiler.run((error, stats) => {
          print(error, stats);
          process.exitCode = error || stats.hasErrors() ? 1 : 0;
          compiler.close(() => {});
        });`,
    },
    commands: [["node", "build.js"], RUN_OUTPUT],
    watch: { command: ["node", "build.js", "watch"], reportFrom: RUN_OUTPUT },
  };
}

const rollup = (name: string, packages: Host["packages"], otherPlugin: string): Host => ({
  name,
  packages,
  files: {
    "other.js": otherPlugin,
    ...extending(
      "rollup.config.js",
      `plugins: [(await import("./other.js")).default(), ...base.plugins],
      external: ["toolsig"],
      output: { dir: "dist", sourcemap: true }`,
    ),
  },
  commands: [[program("rollup"), "-c"], RUN_OUTPUT],
  watch: { command: [program("rollup"), "-c", "--watch"], reportFrom: RUN_OUTPUT },
});

const SWC = 'options: { jsc: { parser: { syntax: "typescript" }, target: "es2022" } }';
const ON_DISK = '{ type: "filesystem" }';

describeHosts([
  webpackLike(
    "webpack with ts-loader",
    "webpack",
    installed("webpack", "ts-loader", "typescript"),
    'loader: "ts-loader"',
    ON_DISK,
  ),
  webpackLike(
    "webpack with swc-loader",
    "webpack",
    { ...NATIVE, ...installed("webpack", "swc-loader") },
    `loader: "swc-loader", ${SWC}`,
    ON_DISK,
  ),
  webpackLike(
    "Rspack",
    "@rspack/core",
    { ...NATIVE, ...installed("@rspack/core") },
    `loader: "builtin:swc-loader", ${SWC}`,
    '{ type: "persistent" }',
  ),
  webpackLike(
    "Rspack with ts-loader",
    "@rspack/core",
    installed("@rspack/core", "ts-loader", "typescript"),
    'loader: "ts-loader"',
    '{ type: "persistent" }',
  ),
  rollup(
    "Rollup, after @rollup/plugin-typescript",
    installed("@rollup/plugin-typescript", "typescript", "tslib"),
    'export { default } from "@rollup/plugin-typescript";',
  ),
  rollup(
    "Rollup, after a plugin that strips types",
    { ...NATIVE, esbuild: "node_modules/esbuild" },
    `import { resolve } from "node:path";
    import { transform } from "esbuild";
    export default () => ({
      name: "strip",
      resolveId: (id, importer) => importer && resolve(importer, "..", id.replace(/js$/, "ts")),
      transform: (code) => transform(code, { loader: "ts", sourcemap: true }),
    });`,
  ),
  {
    name: "tsup",
    packages: NATIVE,
    files: extending("tsup.config.js", 'format: "esm", sourcemap: true'),
    commands: [[program("tsup")], RUN_OUTPUT],
    watch: { command: [program("tsup"), "--watch", "src"], reportFrom: RUN_OUTPUT, missesNewFiles: true },
  },
  {
    name: "Bun.build",
    packages: { ...NATIVE, ...TS_MORPH },
    files: {
      "build.js": `import toolsig from "toolsig/bun";
        await Bun.build({ entrypoints: ["src/main.ts"], outdir: "dist", sourcemap: "linked", plugins: [toolsig()] });`,
    },
    commands: [[program("bun"), "--no-install", "build.js"], RUN_OUTPUT],
  },
]);
