import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const EMITTED = "dist/declarations";
const RELATIVE_IMPORT = /(?:from |import ?\(?)"(\.[^"]*)\.js"/g;

/** Writes the declarations that the entries lead to, for both module formats. The rest would only add to the install. */
export function writeDeclarations(entries: string[]): void {
  const tsc = ["node_modules/typescript7/bin/tsc", "-p", "tsconfig.build.json", "--outDir", EMITTED];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  const modules = new Set(entries.map((entry) => join(entry)));
  for (const module of modules) {
    const file = join(EMITTED, `${module}.d.ts`);
    for (const [, path = ""] of readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)) {
      modules.add(join(dirname(module), path));
    }
    for (const format of ["esm", "cjs"]) cpSync(file, join("dist", format, `${module}.d.ts`));
  }
  rmSync(EMITTED, { recursive: true });
}
