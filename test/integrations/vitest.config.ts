import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import toolsig from "../../transformer/hosts/vite.js";
import { resolve } from "./resolve.js";

export default defineConfig({
  plugins: [toolsig()],
  resolve,
  test: {
    root: fileURLToPath(new URL(".", import.meta.url)),
    include: ["*.test.ts"],
    env: { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false", MASTRA_TELEMETRY_DISABLED: "1" },
    server: { deps: { inline: ["@cloudflare/codemode"] } },
    maxWorkers: 2,
    testTimeout: 120_000,
  },
});
