// Bundles the server and all that it imports into one file, with the tools compiled in.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import toolsig from "toolsig/esbuild";

const entry = "main.ts";
// esbuild keeps the entry's own `#!` line, and a second one would be a syntax error.
const shebang = readFileSync(entry, "utf8").trimStart().startsWith("#!") ? "" : "#!/usr/bin/env node\n";
// A CommonJS package in the bundle needs `require` for Node's own modules.
const defineRequire = 'const require = (await import("node:module")).createRequire(import.meta.url);';

await build({
  entryPoints: [entry],
  outfile: "dist/main.js",
  bundle: true,
  minify: true,
  // A result that may be of several classes is matched by the name of its own.
  keepNames: true,
  platform: "node",
  format: "esm",
  banner: { js: shebang + defineRequire },
  plugins: [toolsig()],
});
