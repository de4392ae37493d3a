import { testApp, toolsIn } from "./app.js";

testApp({
  name: "Mastra",
  dependencies: ["mastra", "@mastra/core", "typescript"],
  scripts: { dev: "mastra dev", build: "mastra build", start: "mastra start" },
  files: {
    "tsconfig.json": {
      compilerOptions: {
        module: "es2022",
        moduleResolution: "bundler",
        strict: true,
        noEmit: true,
        skipLibCheck: true,
      },
      include: ["src"],
    },
    ...toolsIn("src/mastra/tools"),
    "src/mastra/index.ts": `import { Mastra } from "@mastra/core/mastra";
      import { registerApiRoute } from "@mastra/core/server";
      import { report } from "./tools/shop";
      export const mastra = new Mastra({
        server: {
          host: "127.0.0.1",
          port: Number(process.env.PORT),
          apiPrefix: "/mastra",
          apiRoutes: [registerApiRoute("/api/report", { method: "GET", handler: async (context) => context.json(await report()) })],
        },
      });`,
  },
});
