import { existsSync, readFileSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { defineConfig, type Plugin, type RolldownOptions } from "rolldown";

const RUNTIME = "runtime/index";
/** Loaded by path rather than through `exports`. */
const INTERNAL_ENTRIES = ["cli/bin", "transformer/hosts/register-hooks"];

const manifest: { exports: Record<string, string | { import: string }> } = JSON.parse(
  readFileSync("package.json", "utf8"),
);
const toolingEntries = Object.values(manifest.exports)
  .flatMap((target) => (typeof target === "string" ? [] : target.import.replace(/^\.\/dist\/esm\/|\.js$/g, "")))
  .filter((entry) => entry !== RUNTIME);

const markAsCommonJs: Plugin = {
  name: "mark-as-commonjs",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
};

function bundle(format: "esm" | "cjs", entries: string[]): RolldownOptions {
  return {
    input: Object.fromEntries(
      entries.filter((entry) => existsSync(`${entry}.ts`)).map((entry) => [entry, `${entry}.ts`]),
    ),
    platform: "node",
    external: (id, importer) =>
      importer !== undefined && !id.startsWith(".") && !id.startsWith("\0") && !isAbsolute(id),
    plugins: format === "cjs" ? [markAsCommonJs] : [],
    output: { format, dir: `dist/${format}`, exports: "named", chunkFileNames: "chunks/[name]-[hash].js" },
  };
}

rmSync("dist", { recursive: true, force: true });

// The runtime is bundled alone, so that importing it reads one file.
export default defineConfig([
  bundle("esm", [RUNTIME]),
  bundle("cjs", [RUNTIME]),
  bundle("esm", [...toolingEntries, ...INTERNAL_ENTRIES]),
  bundle("cjs", toolingEntries),
]);
