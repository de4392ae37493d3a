import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { generateTools } from "../../bench/model/tools.js";
import { renderSources } from "../../bench/sources/source.js";
import { TOOLSIG } from "../../bench/sources/toolsig.js";
import * as toolsig from "../../runtime/index.js";
import { createConsumer } from "../support/consumer.js";

const project = createConsumer({ typescript: "node_modules/typescript", "ts-patch": "node_modules/ts-patch" });
afterAll(() => project.remove());

function bundleFrom(entry: string, names: string[]): string {
  const stdin = { contents: `export { ${names.join()} } from "${entry}";`, resolveDir: project.root };
  const options = { bundle: true, minify: true, format: "esm", external: ["run"], write: false } as const;
  return buildSync({ stdin, ...options }).outputFiles[0].text;
}

const bundle = (...names: string[]) => bundleFrom("toolsig", names);

const gzippedWith = (...names: string[]) => gzipSync(bundle("tool", "toolset", ...names), { level: 9 }).length;

const PROVIDERS = ["forOpenAI", "forOpenAIResponses", "forAnthropic", "forGemini", "forBedrock", "forOllama"];

// These caps are just above the present sizes, so that growth is noticed.
test("tool and toolset take at most 17 kB", () => {
  expect(gzippedWith()).toBeLessThanOrEqual(17_000);
});

test.for(PROVIDERS)("%s adds at most 19 kB, with the code that providers share", (name) => {
  expect(gzippedWith(name) - gzippedWith()).toBeLessThanOrEqual(19_000);
});

test.for(PROVIDERS)("%s adds at most 2.6 kB to the smallest other provider", (name) => {
  const another = name === "forOllama" ? "forBedrock" : "forOllama";
  expect(gzippedWith(another, name) - gzippedWith(another)).toBeLessThanOrEqual(2600);
});

test("forGorilla adds at most 4.2 kB to tool and toolset", () => {
  expect(gzippedWith("forGorilla") - gzippedWith()).toBeLessThanOrEqual(4200);
});

test("tool and toolset bring in no provider", () => {
  const marks = /tool_calls|function_call_output|input_schema|functionDeclarations|toolSpec/g;
  expect(bundle("tool", "toolset").match(marks)).toBeNull();
  expect(bundle("forOpenAI").match(marks)).toContain("tool_calls");
});

test("a bundle without fromSchema holds none of its keyword tests", () => {
  expect(bundle("tool", "toolset")).not.toContain('==="base64"');
  expect(bundle("fromSchema")).toContain('==="base64"');
});

test.for([
  ["toolsig/search", "searchable", "Finds more tools."],
  ["toolsig/search", "searchable", "sc=Hiragana"],
  ["toolsig/search", "declarations", "declare const tools"],
  ["toolsig/paged", "paged", "read_result"],
  ["toolsig/code", "codeMode", "No call ran."],
])("all of toolsig holds none of the code that %s has for %s", ([entry, name, mark]) => {
  expect(bundleFrom(entry, [name])).toContain(mark);
  expect(bundleFrom("toolsig", Object.keys(toolsig))).not.toContain(mark);
});

test("the transformer adds at most a tenth to the bytes of the benchmark's schemas", () => {
  project.write(renderSources(TOOLSIG, generateTools(100)));

  function emittedBytes(outDir: string, plugins: unknown[]): number {
    const compilerOptions = {
      strict: true,
      target: "es2022",
      module: "nodenext",
      noCheck: true,
      rootDir: "src",
      outDir,
      plugins,
    };
    project.write({ "tsconfig.json": { compilerOptions, include: ["src"] } });
    expect(project.node(["node_modules/ts-patch/bin/tspc.js"])).toMatchObject({ status: 0, output: "" });
    const files = readdirSync(project.path(outDir)).map((file) => project.read(`${outDir}/${file}`));
    return Buffer.byteLength(files.join(""));
  }
  const added = emittedBytes("compiled", [TOOLSIG.plugin]) - emittedBytes("plain", []);

  project.write({
    "schemas.js": `import { tools } from "./compiled/index.js";
for (const { schema, returns } of tools) {
  process.stdout.write(JSON.stringify(schema) + JSON.stringify(returns));
}`,
  });
  const schemas = Buffer.byteLength(project.node(["schemas.js"]).stdout);
  expect(added).toBeGreaterThan(schemas);
  expect(added / schemas).toBeLessThanOrEqual(1.1);
});
