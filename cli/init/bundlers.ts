import { readdirSync } from "node:fs";
import type { Setup } from "./setup.js";

interface Bundler {
  /** Its package, which also starts the name of its configuration file. */
  name: string;
  /** The subpath of `toolsig` that serves it. */
  host: string;
  /** The list in its configuration that takes the plugin. */
  key?: string;
  /** For one whose configuration is not a list of plugins. */
  instruction?: string;
  /** A test runner leaves the project's own build to something else. */
  onlyTests?: true;
}

const BUNDLERS: Bundler[] = [
  { name: "vite", host: "vite" },
  { name: "vitest", host: "vite", onlyTests: true },
  { name: "rollup", host: "rollup" },
  { name: "rolldown", host: "rolldown" },
  { name: "tsdown", host: "rolldown" },
  { name: "tsup", host: "esbuild", key: "esbuildPlugins" },
  { name: "esbuild", host: "esbuild" },
  { name: "webpack", host: "webpack" },
  { name: "rspack", host: "rspack" },
  {
    name: "next",
    host: "loader",
    instruction: 'turbopack: { rules: { "*.{ts,tsx}": { loaders: ["toolsig/loader"] } } }',
  },
  { name: "jest", host: "jest", instruction: 'transform: { "\\\\.[cm]?tsx?$": "toolsig/jest" }', onlyTests: true },
];

/** Adds the plugin to each bundler and test runner in use. Tells whether one of them builds the project. */
export async function setUpBundlers(setup: Setup, scripts: string[]): Promise<boolean> {
  const files = readdirSync(".");
  const configOf = (name: string): string | undefined =>
    files.find((file) => new RegExp(`^${name}\\.config\\.([cm]?[jt]s|json)$`).test(file));
  const isRun = (name: string): boolean =>
    scripts.some((script) => new RegExp(`(^|[\\s&;])${name}(\\s|$)`).test(script));
  const used = BUNDLERS.filter(({ name }) => configOf(name) || isRun(name));

  for (const { name, host, key = "plugins", instruction } of used) {
    const file = configOf(name);
    // Vitest reads Vite's configuration when it has none of its own.
    if (name === "vitest" && !file && configOf("vite")) continue;
    const specifier = `toolsig/${host}`;
    const text = setup.read(file ?? "package.json") ?? "";
    if (text.includes(specifier)) continue;
    const lines = instruction ?? `import toolsig from "${specifier}";\n  ${key}: [toolsig()]`;
    const step = `Add to ${file ?? `your ${name} configuration`}:\n  ${lines}`;
    if (!file || instruction) {
      setup.steps.push(step);
      continue;
    }
    const { addPlugin } = await import("./bundler-config.js");
    setup.edit(file, addPlugin(file, text, specifier, key), `added ${specifier}`, step);
  }

  const usesBun = scripts.some((script) => /\bbun (build\b|(run )?\S+\.tsx?\b)/.test(script));
  if (usesBun)
    setup.steps.push(
      'Pass to Bun.build, or to Bun.plugin in a preload:\n  import toolsig from "toolsig/bun";\n  toolsig()',
    );
  return usesBun || used.some(({ onlyTests }) => !onlyTests);
}
