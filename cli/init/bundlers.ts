import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { addPlugin, addProperty } from "./bundler-config.js";
import type { Setup } from "./setup.js";

interface Bundler {
  /** Its package, which also starts the name of its configuration file. */
  name: string;
  /** The subpath of `toolsig` that serves it. */
  host: string;
  /** The property of its configuration that takes the plugin. */
  key?: string;
  /** That property's value, where it is not a list of plugins. */
  value?: string;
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
    key: "turbopack",
    value: '{ rules: { "*.{ts,tsx}": { loaders: ["toolsig/loader"] } } }',
  },
  { name: "jest", host: "jest", key: "transform", value: '{ "\\\\.[cm]?tsx?$": "toolsig/jest" }', onlyTests: true },
];

const NEXT_ON_WEBPACK = `import toolsig from "toolsig/webpack";
  webpack: (config) => ({ ...config, plugins: [toolsig(), ...config.plugins] })`;

export const usesBun = (scripts: string[]): boolean =>
  scripts.some((script) => /\bbun (build\b|(run )?\S+\.tsx?\b)/.test(script));

/** Adds the plugin to each bundler and test runner in use. Tells whether one of them builds the project. */
export async function setUpBundlers(
  setup: Setup,
  scripts: string[],
  versionOf: (name: string) => string | undefined,
  canParse: boolean,
): Promise<boolean> {
  const files = readdirSync(".");
  const configOf = (name: string): string | undefined =>
    files.find((file) => new RegExp(`^${name}\\.config\\.([cm]?[jt]s|json)$`).test(file));
  const isRun = (name: string): boolean =>
    scripts.some((script) => new RegExp(`(^|[\\s&;])${name}(\\s|$)`).test(script));
  const used = BUNDLERS.filter(({ name }) => configOf(name) || isRun(name));

  for (const { name, host, key = "plugins", value } of used) {
    const file = configOf(name);
    // Vitest reads Vite's configuration when it has none of its own.
    if (name === "vitest" && !file && configOf("vite")) continue;
    const specifier = `toolsig/${host}`;
    const text = setup.read(file ?? "package.json") ?? "";
    if (text.includes(specifier)) continue;
    const lines = value ? `${key}: ${value}` : `import toolsig from "${specifier}";\n  ${key}: [toolsig()]`;
    const step = `Add to ${file ?? `your ${name} configuration`}:\n  ${lines}`;
    // Jest's transform would replace the default one, or a preset's.
    if (!file || name === "jest" || !canParse) {
      setup.steps.push(step);
      continue;
    }
    const { sharedWorkspace } = await import("../../transformer/workspace/workspace.js");
    // Parsed as TypeScript whatever its name, since TypeScript 7 adds statements of its own to JavaScript.
    const edited = sharedWorkspace.withCompiler(file, (compiler) =>
      compiler.withSyntax(resolve(`${name}.config.ts`), text, (syntax) =>
        value ? addProperty(syntax, key, value) : addPlugin(syntax, specifier, key),
      ),
    );
    setup.edit(file, edited, `added ${specifier}`, step);
  }

  const nextConfig = configOf("next");
  const isOnWebpack =
    /^\D*1[0-5]\./.test(versionOf("next") ?? "") || scripts.some((script) => /\bnext .*--webpack\b/.test(script));
  if (isOnWebpack && !(nextConfig && setup.read(nextConfig)?.includes("toolsig/webpack"))) {
    setup.steps.push(
      `Next.js runs webpack here, so add to ${nextConfig ?? "your next configuration"}:\n  ${NEXT_ON_WEBPACK}`,
    );
  }

  if (usesBun(scripts))
    setup.steps.push(
      'Pass to Bun.build, or to Bun.plugin in a preload:\n  import toolsig from "toolsig/bun";\n  toolsig()',
    );
  return usesBun(scripts) || used.some(({ onlyTests }) => !onlyTests);
}
