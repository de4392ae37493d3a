import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import toolsig from "../../transformer/hosts/vite.js";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const PACKED = "use-chat.test.ts";

export default defineConfig({
  test: {
    root: path("."),
    env: { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false", MASTRA_TELEMETRY_DISABLED: "1" },
    maxWorkers: 2,
    testTimeout: 240_000,
    projects: [
      {
        extends: true,
        plugins: [toolsig()],
        resolve: {
          alias: [
            { find: /^toolsig$/, replacement: path("../../runtime/index.ts") },
            { find: /^toolsig\/search$/, replacement: path("../../runtime/search/index.ts") },
            { find: /^toolsig\/langchain$/, replacement: path("../../runtime/frameworks/langchain.ts") },
            { find: "cloudflare:workers", replacement: path("cloudflare-workers.ts") },
          ],
          // Files outside this folder must use its copies too.
          dedupe: ["@langchain/core", "@langchain/langgraph", "ai", "@ai-sdk/openai"],
        },
        test: {
          name: "source",
          include: ["*.test.ts"],
          exclude: [PACKED],
          server: { deps: { inline: ["@cloudflare/codemode"] } },
        },
      },
      { extends: true, test: { name: "packed", include: [PACKED], globalSetup: ["../support/pack.ts"] } },
    ],
  },
});
