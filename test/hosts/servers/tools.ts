import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect } from "vitest";
import type * as Toolsig from "../../../runtime/index.js";
import { createConsumer, ROOT } from "../../support/consumer.js";
import { generateModel } from "./model.js";

const table = readFileSync(join(ROOT, "docs/types.md"), "utf8").split("\n## ")[1];

/** A parameter for each row of the table in docs/types.md. */
export const DOCUMENTED = [...table.matchAll(/^\| (`+) ?(.*?) ?\1 \|/gm)].map(
  ([, , type]) => `v: ${type.replaceAll("\\|", "|")}`,
);

/** Compiles a tool for each parameter with the packed package, beside a model file. Each tool gives "ran". */
export async function buildTools(parameters: string[], declarations = "") {
  const project = createConsumer({ typescript: "node_modules/typescript7", "@types/node": "node_modules/@types/node" });
  afterAll(() => project.remove());
  const tools = parameters.map(
    (parameter, index) => `tool((${parameter}, ok: boolean) => "ran", { name: "t${index}" })`,
  );
  project.write({
    "tsconfig.json": {
      compilerOptions: { strict: true, module: "nodenext", rootDir: "src", outDir: "dist", types: ["node"] },
    },
    "src/tools.ts": `import { tool } from "toolsig";
export * as toolsig from "toolsig";
${/```ts\n([\s\S]*?)```/.exec(table)?.[1]}${declarations}
export const tools = [${tools.join(",\n")}];`,
  });
  expect(project.node(["node_modules/toolsig/dist/cjs/cli/bin.js", "build"])).toMatchObject({ status: 0 });
  writeFileSync(project.path("model.gguf"), generateModel());
  const built: { toolsig: typeof Toolsig; tools: Toolsig.AnyTool[] } = await import(
    pathToFileURL(project.path("dist/tools.js")).href
  );
  return { ...built, project };
}
