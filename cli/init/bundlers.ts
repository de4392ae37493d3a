import { readdirSync } from "node:fs";
import { isFile, SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { addPlugin, addProperty, type Plugin } from "./bundler-config.js";
import type { Setup } from "./setup.js";

interface Bundler {
  /** Its program, which also starts the name of its configuration file. */
  name: string;
  /** Other programs that build with its configuration. */
  wrappers?: string[];
  plugins: Plugin[];
  /** A test runner leaves the project's own build to something else. */
  onlyTests?: true;
}

/** `path` leads to the list of plugins in the configuration, and `name` is the plugin's name there. */
const plugin = (host: string, path = "plugins", name = "toolsig"): Plugin => ({
  specifier: `toolsig/${host}`,
  path: path.split("."),
  name,
});

const BUNDLERS: Bundler[] = [
  { name: "vite", wrappers: ["react-router", "vite-node"], plugins: [plugin("vite")] },
  { name: "vitest", plugins: [plugin("vite")], onlyTests: true },
  { name: "rollup", plugins: [plugin("rollup")] },
  { name: "rolldown", plugins: [plugin("rolldown")] },
  { name: "tsdown", plugins: [plugin("rolldown")] },
  { name: "tsup", plugins: [plugin("esbuild", "esbuildPlugins")] },
  { name: "webpack", wrappers: ["webpack-dev-server"], plugins: [plugin("webpack")] },
  { name: "rspack", plugins: [plugin("rspack")] },
  {
    name: "nuxt",
    wrappers: ["nuxi"],
    // Vite builds the pages, and Nitro builds the server with Rollup.
    plugins: [plugin("vite", "vite.plugins"), plugin("rollup", "nitro.rollupConfig.plugins", "toolsigForNitro")],
  },
];

const TURBOPACK = '{ rules: { "*.{ts,tsx}": { loaders: ["toolsig/loader"] } } }';
const NEXT_ON_WEBPACK = `import toolsig from "toolsig/webpack";
  webpack: (config) => ({ ...config, plugins: [toolsig(), ...config.plugins] })`;

export const usesBun = (setup: Setup): boolean =>
  setup.commandsOf("bun").some(({ text }) => /^bun (?:build\b|test\b|.*\.tsx?\b)/.test(text));

function setUpBundler(setup: Setup, { name, wrappers = [], plugins }: Bundler): boolean {
  const files = setup.configsOf(name);
  if (files.length === 0 && setup.commandsOf(name).length === 0) return false;
  for (const program of [name, ...wrappers]) setup.handled.add(program);
  // Vitest reads Vite's configuration when it has none of its own.
  if (name === "vitest" && files.length === 0 && setup.configsOf("vite").length > 0) return true;

  for (const each of plugins) {
    const lines = `import ${each.name} from "${each.specifier}";\n  ${each.path.join(".")}: [${each.name}()]`;
    setup.addHost(name, files, { specifier: each.specifier, lines, edit: (syntax) => addPlugin(syntax, each) });
  }
  return true;
}

function setUpNext(setup: Setup): boolean {
  const [file] = setup.configsOf("next");
  const commands = setup.commandsOf("next");
  if (!file && commands.length === 0) return false;
  setup.handled.add("next");
  setup.addHost("next", file ? [file] : [], {
    specifier: "toolsig/loader",
    lines: `turbopack: ${TURBOPACK}`,
    edit: (syntax) => addProperty(syntax, "turbopack", TURBOPACK),
  });
  const isOnWebpack =
    /^\D*1[0-5]\./.test(setup.versionOf("next") ?? "") || commands.some(({ args }) => args.includes("--webpack"));
  if (isOnWebpack && !(file && setup.read(file)?.includes("toolsig/webpack"))) {
    setup.steps.push(
      `Next.js runs webpack here, so add to ${file ?? "your next configuration"}:\n  ${NEXT_ON_WEBPACK}`,
    );
  }
  return true;
}

/** Bun and esbuild take a plugin only from code that the user writes. */
function setUpScripted(setup: Setup): boolean {
  const files = [...readdirSync("."), ...setup.commandsOf().flatMap(({ args }) => args)];
  const imports = (specifier: string): boolean =>
    files.some((file) => SOURCE_FILE.test(file) && isFile(file) && setup.read(file)?.includes(specifier));
  if (usesBun(setup)) {
    if (!setup.commandsOf("bun").some(({ args }) => args[0] === "build")) setup.handled.add("bun");
    if (!imports("toolsig/bun")) {
      setup.steps.push(
        'Pass to Bun.build, or to Bun.plugin in a preload:\n  import toolsig from "toolsig/bun";\n  toolsig()',
      );
    }
  }
  return usesBun(setup) || setup.commandsOf("esbuild").length > 0 || imports("toolsig/esbuild");
}

/** Adds the plugin to each bundler in use, and to Vitest. Tells whether one of them builds the project. */
export function setUpBundlers(setup: Setup): boolean {
  const used = BUNDLERS.filter((bundler) => setUpBundler(setup, bundler));
  return [used.some(({ onlyTests }) => !onlyTests), setUpNext(setup), setUpScripted(setup)].includes(true);
}
