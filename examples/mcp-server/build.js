// Bundles the server and all that it imports into one file, with the tools compiled in.
import { build } from "esbuild";
import toolsig from "toolsig/esbuild";

await build({
  entryPoints: ["main.ts"],
  outfile: "dist/main.js",
  bundle: true,
  minify: true,
  // A result that may be of several classes is matched by the name of its own.
  keepNames: true,
  platform: "node",
  format: "esm",
  banner: { js: "#!/usr/bin/env node" },
  plugins: [toolsig()],
});
