import { testApp, toolsIn } from "./app.js";

const files = (builder?: string) => ({
  "nest-cli.json": { sourceRoot: "src", compilerOptions: { deleteOutDir: true, builder } },
  "tsconfig.json": {
    compilerOptions: {
      module: "nodenext",
      target: "es2023",
      strict: true,
      isolatedModules: true,
      declaration: true,
      removeComments: true,
      emitDecoratorMetadata: true,
      experimentalDecorators: true,
      incremental: true,
      skipLibCheck: true,
      outDir: "dist",
      types: ["node"],
    },
  },
  "tsconfig.build.json": { extends: "./tsconfig.json", compilerOptions: { rootDir: "src" }, include: ["src"] },
  ...toolsIn("src"),
  "src/app.module.ts": `import { Injectable, Module } from "@nestjs/common";
    import { report } from "./shop.js";
    @Injectable() export class Shop { report() { return report(); } }
    @Injectable() export class Desk { constructor(readonly shop: Shop) {} }
    @Module({ providers: [Shop, Desk] }) export class AppModule {}`,
  "src/main.ts": `import { createServer } from "node:http";
    import { NestFactory } from "@nestjs/core";
    import { AppModule, Desk } from "./app.module.js";
    const { shop } = (await NestFactory.createApplicationContext(AppModule)).get(Desk);
    createServer(async (_, reply) => reply.end(JSON.stringify(await shop.report()))).listen(Number(process.env.PORT), "127.0.0.1");`,
});
const scripts = { build: "nest build", dev: "nest start --watch", start: "node dist/main" };
const dependencies = ["@nestjs/cli", "@nestjs/core", "typescript"];

testApp({ name: "NestJS on tsc", files: files(), scripts, dependencies, copied: ["typescript"] });
testApp({ name: "NestJS on SWC", files: files("swc"), scripts, dependencies });
