import { readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { CONTESTANTS, type Contestant } from "../contestants.js";
import { runNode, TSPC } from "../harness/commands.js";
import { NO_PLUGIN } from "../harness/compiled.js";
import { atMost, bytes, count, leastInBold, percent } from "../harness/figures.js";
import type { Project } from "../harness/projects.js";
import type { Bench, Suite } from "../harness/suite.js";
import { ORDER_TOOL } from "../model/order.js";
import type { ToolModel } from "../model/shapes.js";
import { generateTools } from "../model/tools.js";

const { toolsig, typia, aiSdk, zod, valibot, ajv } = CONTESTANTS;
const FIELD = [toolsig, typia, aiSdk, zod, valibot, ajv];
const PROVIDERS = "forOpenAI forOpenAIResponses forAnthropic forGemini forBedrock forOllama forGorilla".split(" ");
const OTHERS = "toAiSdk toOpenAIAgents registerMcp fromSchema schema".split(" ");

const PRINT_SCHEMA_BYTES = `import { tools } from "./dist/index.js";
console.log(Buffer.byteLength([...tools].map((tool) => JSON.stringify(tool.schema) + JSON.stringify(tool.returns)).join("")));`;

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

const folderBytes = (project: Project, folder: string): number =>
  readdirSync(project.path(folder)).reduce((sum, file) => sum + statSync(project.path(`${folder}/${file}`)).size, 0);

async function emitted(
  { builder }: Bench,
  { source }: Contestant,
  tools: ToolModel[],
): Promise<[all: number, added: number]> {
  const plain = builder.sources(source, tools);
  await runNode(plain, [TSPC, "--noCheck", "-p", NO_PLUGIN]);
  const all = folderBytes(await builder.built(source, tools), "dist");
  return [all, all - folderBytes(plain, "dist")];
}

export const size: Suite = async (bench) => {
  const withExports = (...names: string[]): number =>
    gzippedBundle(bench.builder.sandbox.root, `export { ${["tool", "toolset", ...names].join()} } from "toolsig";`);
  const core = withExports();
  const extras = new Map([...PROVIDERS, ...OTHERS].map((name) => [name, withExports(name) - core]));
  const besideAnother = (name: string): number => {
    const another = name === "forOpenAI" ? "forAnthropic" : "forOpenAI";
    return withExports(another, name) - withExports(another);
  };
  const bundles = leastInBold(await Promise.all(FIELD.map((contestant) => oneToolBundle(bench, contestant))), bytes);

  const tools = generateTools(bench.quick ? 100 : 1000);
  const [ours, theirs] = await Promise.all([emitted(bench, toolsig, tools), emitted(bench, typia, tools)]);
  const built = await bench.builder.built(toolsig.source, tools);
  const schemas = Number((await runNode(built, ["--input-type=module", "-e", PRINT_SCHEMA_BYTES])).stdout);
  return {
    title: "Size",
    method:
      "Bundles are made by esbuild, minified and gzipped. Emitted code is what `tspc` writes. Of what toolsig's " +
      `transformer adds, ${bytes(schemas)} is the JSON of the schemas of arguments and results.`,
    tables: [
      [
        ["Library", "Bundle that lists and calls one tool"],
        ...FIELD.map(({ label }, row) => [label, `${bundles[row]}`]),
      ],
      [
        ["Import", "Bundle", "Beside another provider"],
        ["`tool` and `toolset`", bytes(core), ""],
        ...[...extras].map(([name, extra]) => [
          `\`${name}\``,
          `${bytes(extra)} more`,
          `${bytes(besideAnother(name))} more`,
        ]),
      ],
      [
        [`Emitted for ${count(tools.length)} tools`, "In all", "Added by the transformer"],
        [toolsig.label, ...ours.map(bytes)],
        [typia.label, ...theirs.map(bytes)],
      ],
    ],
    targets: [
      atMost("`tool` and `toolset`, minified and gzipped", core, 6000, bytes),
      ...PROVIDERS.map((name) => atMost(`\`${name}\`, on top of that`, extras.get(name) ?? Number.NaN, 2000, bytes)),
      atMost("Emitted bytes beyond the schemas", ours[1] / schemas - 1, 0.1, percent),
    ],
  };
};
