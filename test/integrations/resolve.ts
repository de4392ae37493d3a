import { fileURLToPath } from "node:url";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** Vite's `resolve` setting: toolsig from its source, and everything else from this folder's packages. */
export const resolve = {
  alias: [
    { find: /^toolsig$/, replacement: path("../../runtime/index.ts") },
    { find: /^toolsig\/langchain$/, replacement: path("../../runtime/frameworks/langchain.ts") },
    { find: "cloudflare:workers", replacement: path("cloudflare-workers.ts") },
  ],
  dedupe: ["@langchain/core", "ai", "@ai-sdk/openai", "@ai-sdk/react", "react", "react-dom"],
};
