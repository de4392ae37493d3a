import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { onTestFinished } from "vitest";

/** Generates a client beside this file, and gives the path to import it by. */
export function generatePrismaClient(): string {
  const folder = mkdtempSync(join(import.meta.dirname, "prisma-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, "schema.prisma"),
    `generator client {\nprovider = "prisma-client"\noutput = "./source"\nmoduleFormat = "cjs"\nimportFileExtension = "js"\n}
    datasource db {\nprovider = "postgresql"\n}
    model Invoice {\nid Int @id\ntotal Decimal\nserial BigInt\nmeta Json?\npin String\n}`,
  );
  // Generating needs no engine. Naming one keeps Prisma from downloading it.
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  execFileSync(process.execPath, [join(import.meta.dirname, "node_modules/prisma/build/index.js"), "generate"], {
    cwd: folder,
    env,
  });
  writeFileSync(join(folder, "source/package.json"), '{ "type": "commonjs" }');
  const entryPoints = [join(folder, "source/client.ts")];
  buildSync({ entryPoints, outdir: join(folder, "source"), bundle: true, packages: "external", platform: "node" });
  return `./${basename(folder)}/source/client.js`;
}
