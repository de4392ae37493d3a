import { exec } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { CONTESTANTS, type Contestant } from "../contestants.js";
import { atMost, bytes, leastInBold } from "../harness/figures.js";
import { versionOf } from "../harness/report.js";
import type { Bench, Suite } from "../harness/suite.js";
import { ORDER_TOOL } from "../model/order.js";
import { quoted } from "../sources/source.js";

const FIELD: [Contestant, packages: string[]][] = [
  [CONTESTANTS.toolsig, ["toolsig"]],
  [CONTESTANTS.typia, ["typia"]],
  [CONTESTANTS.aiSdk, ["ai", "zod"]],
  [CONTESTANTS.zod, ["zod"]],
  [CONTESTANTS.valibot, ["valibot", "@valibot/to-json-schema"]],
  [CONTESTANTS.ajv, ["ajv", "ajv-formats"]],
];
const IMPORTS = "forOpenAI forAnthropic forGorilla toAiSdk fromSchema".split(" ");

function gzippedBundle(resolveDir: string, contents: string): number {
  const options = { bundle: true, minify: true, format: "esm", platform: "node", write: false } as const;
  const { outputFiles } = buildSync({ ...options, mainFields: ["module", "main"], stdin: { contents, resolveDir } });
  return gzipSync(outputFiles[0]?.contents ?? "", { level: 9 }).length;
}

async function oneToolBundle({ builder }: Bench, { source, driver: [file, name] }: Contestant): Promise<number> {
  const { root } = await builder.built(source, [ORDER_TOOL]);
  const driver = JSON.stringify(builder.script(`drivers/${file}`));
  return gzippedBundle(root, `export { tools } from "./dist/index.js"; export { ${name} } from ${driver};`);
}

/** What a production install adds to `node_modules`, less the compiler, which a project has already. */
async function installBytes({ builder: { sandbox } }: Bench, packages: string[]): Promise<number> {
  const project = sandbox.createProject("install", "classic", {});
  project.remove("node_modules");
  const specifiers = packages.map((name) => (name === "toolsig" ? sandbox.tarball : `${name}@${versionOf(name)}`));
  const flags = "--ignore-scripts --legacy-peer-deps --prefer-offline --no-audit --no-fund";
  await promisify(exec)(`npm install ${flags} ${specifiers.map(quoted).join(" ")}`, { cwd: project.root });
  return readdirSync(project.path("node_modules"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
}

export const size: Suite = async (bench) => {
  const withExports = (...names: string[]): number =>
    gzippedBundle(bench.builder.sandbox.root, `export { ${["tool", "toolset", ...names].join()} } from "toolsig";`);
  const core = withExports();
  const extras = IMPORTS.map((name) => `\`${name}\` ${bytes(withExports(name) - core)}`);
  const installs = await Promise.all(FIELD.map(([, packages]) => installBytes(bench, packages)));
  const bundles = await Promise.all(FIELD.map(([contestant]) => oneToolBundle(bench, contestant)));
  return {
    title: "Size",
    method:
      "An install is the bytes of the files that npm adds, without peers such as TypeScript. A bundle lists and calls " +
      `one tool, and is made by esbuild, minified and gzipped. \`tool\` and \`toolset\` alone are ${bytes(core)}. To that, ` +
      `these add: ${extras.join(", ")}. The providers and frameworks share most of their code.`,
    tables: [
      [
        ["", ...FIELD.map(([{ label }]) => label)],
        ["Install", ...leastInBold(installs, bytes)],
        ["Bundle", ...leastInBold(bundles, bytes)],
      ],
    ],
    targets: [
      atMost("A production install", installs[0] ?? Number.NaN, 8e6, bytes),
      atMost("`tool` and `toolset`, minified and gzipped", core, 16_700, bytes),
    ],
  };
};
