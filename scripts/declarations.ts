import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const EMITTED = "dist/declarations";

/**
 * Writes the entries' declarations, for both module formats. They are bundled because every build of a user's tools
 * loads them, and a compiler takes much longer to find and read sixty small files than a few large ones.
 */
export async function writeDeclarations(entries: string[]): Promise<void> {
  const tsc = ["node_modules/typescript7/bin/tsc", "-p", "tsconfig.build.json", "--outDir", EMITTED];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  const bundle = await rollup({
    input: Object.fromEntries(entries.map((entry) => [entry, `${EMITTED}/${entry}.d.ts`])),
    external: (id, importer) => importer !== undefined && !id.startsWith(".") && !isAbsolute(id),
    plugins: [dts()],
    // Its warnings are about `toolsig/register`, which exports nothing, and helper types that are private on purpose.
    logLevel: "silent",
  });
  for (const dir of ["dist/esm", "dist/cjs"]) {
    await bundle.write({ dir, chunkFileNames: "chunks/[name]-[hash].d.ts", minifyInternalExports: false });
  }
  rmSync(EMITTED, { recursive: true });
}
