import { documented, extending } from "./support/documented.js";
import { CLASSIC, describeHosts, type Host, NATIVE, RUN_OUTPUT } from "./support/host-checks.js";

const VITE = "node_modules/vite/bin/vite.js";
const VITEST = "node_modules/vitest/vitest.mjs";
const ROLLDOWN = "node_modules/rolldown/bin/cli.mjs";

const vite = (engine: string, typescript: object): Host => ({
  name: `Vite on ${engine}`,
  packages: { ...typescript, vite: "node_modules/vite" },
  files: extending("vite.config.js", 'build: { ssr: "src/main.ts", sourcemap: true }'),
  commands: [["node", VITE, "build"], RUN_OUTPUT],
  watch: { command: ["node", VITE, "build", "--watch"], reportFrom: RUN_OUTPUT },
});

const viteDevServer: Host = {
  name: "Vite's dev server",
  packages: { ...NATIVE, vite: "node_modules/vite" },
  files: {
    "serve.js": `import { createServer as createHttpServer } from "node:http";
      import toolsig from "toolsig/vite";
      import { createServer } from "vite";
      const vite = await createServer({ plugins: [toolsig()], server: { middlewareMode: true, ws: false } });
      const report = async () => (await vite.environments.ssr.runner.import("/src/report.ts")).report();
      if (process.argv[2]) {
        createHttpServer((_, response) => report().catch(String).then((text) => response.end(text)))
          .listen(process.argv[2], "127.0.0.1");
      } else {
        console.log(await report());
        await vite.close();
      }`,
  },
  commands: [["node", "serve.js"]],
  watch: { command: ["node", "serve.js", "{port}"], reportFrom: "/" },
};

const vitest = (name: string, config: string): Host => ({
  name,
  packages: { ...NATIVE, vitest: "node_modules/vitest" },
  files: {
    "vitest.config.js": `import toolsig from "toolsig/vite";\nexport default ${config};`,
    "report.test.ts": `import { test } from "vitest";
      import { report } from "./src/report.js";
      test("report", () => void process.stdout.write(report() + "\\n"));`,
  },
  commands: [["node", VITEST, "run"]],
  watch: { command: ["node", VITEST, "--watch"], reportFrom: "output" },
});

describeHosts([
  vite("TypeScript 7", NATIVE),
  vite("TypeScript 6", CLASSIC),
  viteDevServer,
  vitest("Vitest, with its disk cache", "{ plugins: [toolsig()], test: { experimental: { fsModuleCache: true } } }"),
  vitest("Vitest, in a project", '{ test: { projects: [{ plugins: [toolsig()], test: { name: "one" } }] } }'),
  {
    name: "Rolldown",
    packages: { ...NATIVE, rolldown: "node_modules/rolldown" },
    files: extending(
      "rolldown.config.js",
      'output: { dir: "dist", sourcemap: true }',
      documented("// rollup.config.js").replaceAll("/rollup", "/rolldown"),
    ),
    commands: [["node", ROLLDOWN, "-c"], RUN_OUTPUT],
    watch: { command: ["node", ROLLDOWN, "-c", "--watch"], reportFrom: RUN_OUTPUT },
  },
  {
    name: "esbuild",
    packages: { ...NATIVE, esbuild: "node_modules/esbuild" },
    files: { "build.js": documented("// build.js").replace("bundle: true,", "$& sourcemap: true,") },
    commands: [["node", "build.js"], RUN_OUTPUT],
  },
  {
    name: "esbuild, from CommonJS",
    packages: { ...NATIVE, esbuild: "node_modules/esbuild" },
    files: {
      "build.cjs": `const { build, context } = require("esbuild");
        const toolsig = require("toolsig/esbuild");
        const options = { entryPoints: ["src/main.ts"], bundle: true, outdir: "dist", sourcemap: true, plugins: [toolsig()] };
        if (process.argv[2]) context(options).then((watcher) => watcher.watch());
        else build(options).catch(() => process.exit(1));`,
    },
    commands: [["node", "build.cjs"], RUN_OUTPUT],
    watch: { command: ["node", "build.cjs", "watch"], reportFrom: RUN_OUTPUT },
  },
]);
