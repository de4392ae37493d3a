import { testApp, toolsIn } from "./app.js";

testApp({
  name: "SvelteKit",
  dependencies: ["@sveltejs/kit", "vite", "typescript"],
  scripts: { dev: "vite dev --host 127.0.0.1 --port $PORT", build: "vite build", start: "node build" },
  files: {
    "vite.config.ts": `import adapter from "@sveltejs/adapter-node";
import { sveltekit } from "@sveltejs/kit/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [sveltekit({ adapter: adapter() })] });`,
    "tsconfig.json": { extends: "$app/tsconfig", compilerOptions: { strict: true }, include: ["src"] },
    "src/app.html": "<html><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>",
    ...toolsIn("src/lib"),
    "src/routes/api/report/+server.ts": `import { report } from "../../../lib/shop.js";
      export const GET = async () => Response.json(await report());`,
  },
});
