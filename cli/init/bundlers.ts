import { readdirSync } from "node:fs";
import { fullPath, isFile, SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { findCompiler } from "../../transformer/workspace/find-compiler.js";
import { sharedWorkspace } from "../../transformer/workspace/workspace.js";
import { addPlugin, addProperty, type HostEdit } from "./bundler-config.js";
import { JEST_HOST } from "./jest.js";
import { MANIFEST, type Setup } from "./setup.js";

/** A bundler or test runner that takes one of toolsig's entries in its configuration. */
interface Bundler {
  /** Its program, which also starts the name of its configuration file. */
  name: string;
  /** Other programs that build with its configuration. */
  wrappers?: string[];
  hosts: HostEdit[];
  /** A test runner leaves the project's own build to something else. */
  onlyTests?: true;
}

/** `path` leads to the list of plugins in the configuration, and `name` is the plugin's name there. */
const plugin = (host: string, path = "plugins", name = "toolsig"): HostEdit => ({
  specifier: `toolsig/${host}`,
  lines: `import ${name} from "toolsig/${host}";\n  ${path}: [${name}()]`,
  edit: (syntax) => addPlugin(syntax, `toolsig/${host}`, name, path.split(".")),
});

const TURBOPACK_RULES = '{ rules: { "*.{ts,tsx}": { loaders: ["toolsig/loader"] } } }';
const TURBOPACK_HOST: HostEdit = {
  specifier: "toolsig/loader",
  lines: `turbopack: ${TURBOPACK_RULES}`,
  edit: (syntax) => addProperty(syntax, "turbopack", TURBOPACK_RULES),
};

const BUNDLERS: Bundler[] = [
  { name: "jest", hosts: [JEST_HOST], onlyTests: true },
  { name: "vite", wrappers: ["react-router", "vite-node"], hosts: [plugin("vite")] },
  { name: "vitest", hosts: [plugin("vite")], onlyTests: true },
  { name: "rollup", hosts: [plugin("rollup")] },
  { name: "rolldown", hosts: [plugin("rolldown")] },
  { name: "tsdown", hosts: [plugin("rolldown")] },
  { name: "tsup", hosts: [plugin("esbuild", "esbuildPlugins")] },
  { name: "webpack", wrappers: ["webpack-dev-server"], hosts: [plugin("webpack")] },
  { name: "rspack", hosts: [plugin("rspack")] },
  {
    name: "nuxt",
    wrappers: ["nuxi"],
    // Vite builds the pages, and Nitro builds the server with Rollup.
    hosts: [plugin("vite", "vite.plugins"), plugin("rollup", "nitro.rollupConfig.plugins", "toolsigForNitro")],
  },
  { name: "next", hosts: [TURBOPACK_HOST] },
];

export const usesBun = (setup: Setup): boolean =>
  setup.commandsOf("bun").some(({ text }) => /^bun (?:build\b|test\b|.*\.tsx?\b)/.test(text));

function addHost(setup: Setup, file: string, host: HostEdit): void {
  const text = setup.read(file) ?? "";
  if (text.includes(host.specifier)) return;
  // Parsed as TypeScript whatever it is, since TypeScript 7 adds statements of its own to JavaScript.
  const parsedAs = fullPath("toolsig.config.ts");
  // Jest's config may be JSON. This makes it a module, so that one edit serves both.
  const prefix = host === JEST_HOST && file.endsWith(".json") ? "export default " : "";
  const edited =
    findCompiler(setup.locator, parsedAs) &&
    sharedWorkspace.withSyntax(parsedAs, prefix + text, (syntax) => host.edit(syntax, file));
  setup.edit(file, edited?.slice(prefix.length), `added ${host.specifier}`, `Add to ${file}:\n  ${host.lines}`);
}

/** Tells whether the project uses it. */
function setUpBundler(setup: Setup, { name, wrappers = [], hosts }: Bundler): boolean {
  const files = setup.configsOf(name);
  if (name === "jest" && setup.readJson<{ jest?: object }>(MANIFEST)?.jest) files.push(MANIFEST);
  if (files.length === 0 && setup.commandsOf(name).length === 0) return false;
  for (const program of [name, ...wrappers]) setup.handled.add(program);
  // Vitest reads Vite's configuration when it has none of its own.
  if (name === "vitest" && files.length === 0 && setup.configsOf("vite").length > 0) return true;

  for (const host of hosts) {
    if (files.length === 0) setup.steps.push(`Add to your ${name} configuration:\n  ${host.lines}`);
    for (const file of files) addHost(setup, file, host);
  }
  if (name === "next") askForWebpackPlugin(setup, files[0]);
  return true;
}

/** Next.js runs webpack in place of Turbopack before version 16, and with `--webpack`. */
function askForWebpackPlugin(setup: Setup, file: string | undefined): void {
  const isOld = /^\D*1[0-5]\./.test(setup.versionOf("next") ?? "");
  const isOnWebpack = isOld || setup.commandsOf("next").some(({ args }) => args.includes("--webpack"));
  if (!isOnWebpack || (file && setup.read(file)?.includes("toolsig/webpack"))) return;
  setup.steps.push(`Next.js runs webpack here, so add to ${file ?? "your next configuration"}:
  import toolsig from "toolsig/webpack";
  webpack: (config) => ({ ...config, plugins: [toolsig(), ...config.plugins] })`);
}

/** Bun and esbuild take a plugin only from code that the user writes. */
function setUpScripted(setup: Setup): boolean {
  const files = [...readdirSync("."), ...setup.commandsOf().flatMap(({ args }) => args)];
  const imports = (specifier: string): boolean =>
    files.some((file) => SOURCE_FILE.test(file) && isFile(file) && setup.read(file)?.includes(specifier));
  if (usesBun(setup)) {
    if (!setup.commandsOf("bun").some(({ args }) => args[0] === "build")) setup.handled.add("bun");
    if (!imports("toolsig/bun")) {
      setup.steps.push(`Pass to Bun.build, or to Bun.plugin in a preload (bun test needs it under [test] in bunfig.toml too):
  import toolsig from "toolsig/bun";
  toolsig()`);
    }
  }
  return usesBun(setup) || setup.commandsOf("esbuild").length > 0 || imports("toolsig/esbuild");
}

/** Adds the plugin to each bundler and test runner in use. Tells whether one of them builds the project. */
export function setUpBundlers(setup: Setup): boolean {
  const used = BUNDLERS.filter((bundler) => setUpBundler(setup, bundler));
  return setUpScripted(setup) || used.some(({ onlyTests }) => !onlyTests);
}
