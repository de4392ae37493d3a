import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { build, type Plugin, type RolldownOptions } from "rolldown";
import { writeDeclarations } from "./declarations.js";

const RUNTIME = "runtime/index";
const TS_PATCH = "transformer/hosts/ts-patch";
/** Loaded by path rather than through `exports`. */
const INTERNAL_ENTRIES = ["transformer/hosts/register/thread"];

/**
 * Libraries that only the command or code mode uses. Installed whole, with their maps and their builds for each module
 * format, they would take over 1 MB. So they are development dependencies, and the part that is used is built in.
 */
const BUILT_IN = ["commander", "diff", "jsonc-parser", "smol-toml", "acorn", "@sveltejs/acorn-typescript"];

/** This takes a seventh off the time to load the code. Lines and functions' names stay, so stack traces can be read. */
const SHORT_LOCAL_NAMES = {
  compress: false,
  mangle: { toplevel: false, keepNames: true },
  codegen: { removeWhitespace: false },
};

const manifest: { exports: Record<string, string | { import: string }> } = JSON.parse(
  readFileSync("package.json", "utf8"),
);
const toolingEntries = Object.values(manifest.exports)
  .flatMap((target) => (typeof target === "string" ? [] : target.import.replace(/^\.\/dist\/esm\/|\.js$/g, "")))
  .filter((entry) => entry !== RUNTIME);

const isPluginEntry = ({ isEntry, exports }: { isEntry: boolean; exports: string[] }): boolean =>
  isEntry && exports.includes("default");

/** Marks the folder as CommonJS, and lets `require("toolsig/webpack")` give the plugin itself, with types that say so. */
const commonJs: Plugin = {
  name: "toolsig-cjs-output",
  footer: (chunk) => (isPluginEntry(chunk) ? "module.exports = Object.assign(exports.default, exports);" : ""),
  generateBundle(_options, files) {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
    for (const file of Object.values(files)) {
      if (file.type !== "chunk" || !isPluginEntry(file)) continue;
      const source = `import plugin from "./${basename(file.name)}.js";
declare const entry: typeof plugin & { default: typeof plugin };
export = entry;
`;
      this.emitFile({ type: "asset", fileName: `${file.name}.d.cts`, source });
    }
  },
};

function bundle(format: "esm" | "cjs", entries: string[]): RolldownOptions {
  return {
    input: Object.fromEntries(entries.map((entry) => [entry, `${entry}.ts`])),
    platform: "node",
    external: (id, importer) =>
      importer !== undefined &&
      !id.startsWith(".") &&
      !id.startsWith("\0") &&
      !isAbsolute(id) &&
      !BUILT_IN.includes(id),
    // jsonc-parser's `main` is a UMD file, whose imports a bundler cannot follow.
    resolve: { mainFields: ["module", "main"] },
    plugins: format === "cjs" ? [commonJs] : [],
    output: {
      format,
      dir: `dist/${format}`,
      exports: "named",
      strict: format === "cjs",
      // The declarations carry the doc comments, and the code loads sooner without them.
      comments: { jsdoc: false },
      // Engines read a file of one-byte characters sooner.
      charset: "ascii",
      minify: SHORT_LOCAL_NAMES,
      entryFileNames: (chunk) => (format === "cjs" && isPluginEntry(chunk) ? "[name].cjs" : "[name].js"),
      chunkFileNames: "chunks/[name]-[hash].js",
    },
  };
}

rmSync("dist", { recursive: true, force: true });

// The runtime is bundled alone, so that importing it reads one file.
await build([
  bundle("esm", [RUNTIME]),
  bundle("cjs", [RUNTIME]),
  bundle("esm", [...toolingEntries, ...INTERNAL_ENTRIES]),
  // The command is CommonJS, which Node starts and loads sooner.
  bundle("cjs", [...toolingEntries.filter((entry) => entry !== TS_PATCH), "cli/bin"]),
  // Alone, because a call from one CommonJS chunk to another goes through a getter, which slows `tspc` down.
  bundle("cjs", [TS_PATCH]),
]);
await writeDeclarations([RUNTIME, ...toolingEntries]);

const licenceOf = (name: string): string => {
  const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
  return `# ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
};
writeFileSync("dist/THIRD-PARTY-LICENSES.md", BUILT_IN.map(licenceOf).join("\n"));

// An installer makes the command executable only once, and a linked checkout may be built again after that.
chmodSync("dist/cjs/cli/bin.js", 0o755);
