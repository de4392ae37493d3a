import { testApp, toolsIn } from "./app.js";

testApp({
  name: "Nuxt",
  dependencies: ["nuxt", "typescript"],
  scripts: {
    dev: "nuxt dev --host 127.0.0.1 --port $PORT",
    build: "nuxt build",
    start: "node .output/server/index.mjs",
  },
  pages: ["/"],
  files: {
    "nuxt.config.ts": `export default defineNuxtConfig({
      compatibilityDate: "2026-01-01",
      devtools: { enabled: false },
      telemetry: false,
    })`,
    "tsconfig.json": {
      files: [],
      references: ["app", "server", "shared", "node"].map((part) => ({ path: `./.nuxt/tsconfig.${part}.json` })),
    },
    ...toolsIn("shared"),
    "server/api/report.ts": `import { report } from "#shared/shop";
      export default defineEventHandler(async () => JSON.stringify(await report()));`,
    "app/double.ts": `import { tool } from "toolsig";
      export const double = tool((count: number) => count * 2);`,
    "app/app.vue": `<script setup lang="ts">import { double } from "./double";</script>
      <template><p>Total: {{ double(21) }}</p></template>`,
  },
});
