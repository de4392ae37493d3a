// Every `ts` block in the README and docs/ is type-checked and run, from the packed package.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createConsumer, ROOT } from "../support/consumer.js";

const PACKAGES = [
  "openai",
  "@anthropic-ai/sdk",
  "@aws-sdk/client-bedrock-runtime",
  "@google/genai",
  "ollama",
  "ai",
  "@openai/agents",
  "@langchain/core",
  "@langchain/langgraph",
  "@modelcontextprotocol/server",
  "@opentelemetry/api",
  "@types/node",
  "run",
  "zod",
];
const project = createConsumer({
  ...Object.fromEntries(PACKAGES.map((name) => [name, `node_modules/${name}`])),
  typescript: "node_modules/typescript7",
});
afterAll(() => project.remove());

const docs = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".md"),
);
const pages = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];
const read = (page: string): string => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page: string, language: string): string[] =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([\\s\\S]*?)^\`\`\`$`, "gm"))].map(([, code]) => code);

const blocks = pages.flatMap((page) =>
  blocksOf(page, "ts").map((code, index) => ({ file: `${page.replace(".md", "")}-${index + 1}.ts`, code })),
);
project.write({
  ...Object.fromEntries(blocks.map(({ file, code }) => [`src/${file}`, code])),
  "tsconfig.json": {
    compilerOptions: {
      strict: true,
      module: "nodenext",
      rootDir: "src",
      outDir: "dist",
      skipLibCheck: true,
      types: ["node"],
    },
  },
});
const build = project.node(["node_modules/toolsig/dist/cjs/cli/bin.js", "build"]);

function run(file: string) {
  const env = { OPENAI_API_KEY: "dummy", OPENAI_BASE_URL: "http://127.0.0.1:1", OPENAI_AGENTS_DISABLE_TRACING: "1" };
  return project.node([`dist/${file.replace(/ts$/, "js")}`], { env, input: '{"a":1,"b":2}' });
}

test("the code compiles", () => {
  expect(blocks.length).toBeGreaterThan(20);
  expect(build).toMatchObject({ status: 0, output: "" });
});

test.for(blocks)("$file runs", ({ file }) => {
  expect(run(file)).toMatchObject({ status: 0, stderr: "" });
});

test("the README's first function has the schema shown beside it", () => {
  project.write({
    "dist/show.js": 'import { getWeather } from "./README-1.js";\nconsole.log(JSON.stringify(getWeather.schema));',
  });
  expect(JSON.parse(run("show.ts").stdout)).toEqual(JSON.parse(blocksOf("README.md", "json")[0]));
});

test("every link leads to a file, and to a heading where it names one", () => {
  const anchorsOf = (page: string): string[] =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  expect(pages.filter((page) => page !== "README.md" && !read("README.md").includes(`](${page})`))).toEqual([]);
});
