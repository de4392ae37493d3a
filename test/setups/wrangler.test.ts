import { testApp, toolsIn } from "./app.js";

const LOOPBACK = "--ip 127.0.0.1 --port $PORT --inspector-ip 127.0.0.1 --inspector-port 0";

testApp({
  name: "Wrangler",
  dependencies: ["wrangler", "typescript"],
  scripts: {
    dev: `wrangler dev ${LOOPBACK}`,
    build: "wrangler deploy --dry-run --outdir dist",
    start: `wrangler dev dist/index.compiled.js --no-bundle ${LOOPBACK}`,
  },
  files: {
    "wrangler.jsonc":
      '{\n\t// The worker\n\t"name": "app",\n\t"main": "src/index.ts",\n\t"compatibility_date": "2026-01-01",\n}\n',
    "tsconfig.json": { compilerOptions: { module: "es2022", moduleResolution: "bundler", strict: true, noEmit: true } },
    ...toolsIn("src"),
    "src/index.ts": `import { report } from "./shop";
      export default { fetch: async () => Response.json(await report()) };`,
  },
});
