import { posix } from "node:path";
import { parse } from "smol-toml";
import { copyBeside } from "../../compile/copy.js";
import { EXIT, explained } from "../../process/errors.js";
import { lineBreakOf, setJson } from "../edits.js";
import type { Setup } from "../setup.js";
import { compileCommand, ignoreCopies, isPlainPath } from "./copies.js";

interface WranglerConfig {
  main?: string;
  build?: { command?: string };
  env?: Record<string, WranglerConfig>;
}

/** An entry that another build has written, such as `.svelte-kit/cloudflare/_worker.js`. */
const BUILT_ENTRY = /^(?:\.\/)?(?:\.[\w-]+|dist|build|out|node_modules)\//;

function editToml(text: string, main: string, build: Record<string, string>): string | undefined {
  const mainLine = /^([ \t]*main\s*=\s*)(["']).*?\2/m;
  const table = ["", "[build]", ...Object.entries(build).map(([key, value]) => `${key} = "${value}"`), ""];
  if (!mainLine.test(text)) return undefined;
  return text.replace(mainLine, `$1"${main}"`) + table.join(lineBreakOf(text));
}

function editJson(text: string, file: string, main: string, build: object): string | undefined {
  const withMain = setJson(text, file, ["main"], main);
  return withMain && setJson(withMain, file, ["build"], build);
}

/** Tells whether Wrangler bundles the project's source. */
function setUpWorker(setup: Setup, file: string): boolean {
  const text = setup.read(file) ?? "";
  const isToml = file.endsWith(".toml");
  const config: WranglerConfig = (isToml ? explained(() => parse(text), file, EXIT.usage) : setup.readJson(file)) ?? {};
  const { main, build, env = {} } = config;
  if (!main) return false;
  setup.handled.add("wrangler");
  if (BUILT_ENTRY.test(main) && !build?.command) return false;

  const entry = main.replace(/\.compiled(?=\.\w+$)/, "");
  const copy = copyBeside(entry);
  const compile = compileCommand(entry, copy);
  const folder = posix.dirname(posix.normalize(entry));
  // Wrangler runs the command before each build, and again after each change in `watch_dir`, which is src by default.
  const wanted = { command: `npx ${compile}`, ...(!/^src(?:\/|$)/.test(folder) && { watch_dir: folder }) };
  const step = (place: string): string =>
    `In ${place}, set main to ${copy}, and have build.command run:\n  npx ${compile}`;
  const isSetUp = ({ main = config.main, build = config.build }: WranglerConfig): boolean =>
    Boolean(main && build?.command?.includes("toolsig") && build.command.includes(main.replace(/^\.\//, "")));

  if (!isSetUp(config)) {
    const edited = isToml ? editToml(text, copy, wanted) : editJson(text, file, copy, wanted);
    const isSafe = !build && isPlainPath(entry) && folder !== "." && !file.includes("/");
    setup.edit(file, isSafe ? edited : undefined, `main is now ${copy}, which build.command writes`, step(file));
    if (!isSafe) return true;
    // Cloudflare's Vitest pool loads `main`, and runs no build command.
    setup.runBefore(setup.commandsOf("vitest"), compile);
    ignoreCopies(setup);
  }
  for (const [name, own] of Object.entries(env)) {
    if ((own.main || own.build) && !isSetUp(own)) setup.steps.push(step(`env.${name} of ${file}`));
  }
  return true;
}

export function setUpWrangler(setup: Setup): boolean {
  // With Cloudflare's plugin, Vite does the bundling.
  if (setup.declared("@cloudflare/vite-plugin")) {
    setup.handled.add("wrangler");
    return false;
  }
  const files = setup.configsOf("wrangler", /^wrangler\.(?:toml|jsonc?)$/);
  const isBundled = files.map((file) => setUpWorker(setup, file)).includes(true);
  // An entry on the command line overrules `main`.
  const words = setup.commandsOf("wrangler").flatMap(({ args }) => args);
  if (words.some((word) => /(?<!\.d|\.compiled)\.[cm]?tsx?$/.test(word))) setup.handled.delete("wrangler");
  return isBundled;
}
