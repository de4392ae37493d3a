import { rmSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { documented, extending } from "../builds/support/documented.js";
import { expectedSchema, FILES, query, readReport } from "../builds/support/fixture.js";
import { describeHosts, type Host, NATIVE, RUN_OUTPUT, TS_MORPH } from "../builds/support/host-checks.js";
import { runAll } from "../builds/support/processes.js";
import { createConsumer } from "../support/consumer.js";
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
          // This is webpack's default where it is installed in the project, and not linked.
          ${module === "webpack" ? "snapshot: { managedPaths: [process.cwd() + '/node_modules'] }," : ""}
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

const WEBPACK_LIKE = [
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
];

test.for(WEBPACK_LIKE.flatMap((host) => ["packages", "node_modules/.pnpm"].map((folder) => ({ host, folder }))))(
  "$host.name reads a package anew after its link is pointed to another in $folder",
  ({ host, folder }) => {
    const project = createConsumer(host.packages);
    onTestFinished(project.remove);
    project.write({ ...FILES, ...host.files, "src/types/index.ts": 'export type { Query } from "shared";\n' });
    for (const [index, limit] of ["First", "Second"].entries()) {
      const version = folder === "packages" ? "1.0.0" : `1.0.${index}`;
      project.write({
        [`${folder}/${limit}/package.json`]: { name: "shared", version, types: "index.d.ts" },
        [`${folder}/${limit}/index.d.ts`]: query(limit),
      });
    }
    for (const limit of ["First", "Second"]) {
      rmSync(project.path("node_modules/shared"), { force: true });
      symlinkSync(project.path(`${folder}/${limit}`), project.path("node_modules/shared"), "junction");
      const { output } = runAll(project.root, host.commands);
      expect(readReport(output)?.schema, output).toBe(expectedSchema(limit));
    }
  },
);

describeHosts([
  ...WEBPACK_LIKE,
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
