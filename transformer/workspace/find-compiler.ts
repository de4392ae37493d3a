import { fileURLToPath } from "node:url";
import { fullPath } from "./disk.js";
import { installCommand } from "./install-command.js";
import type { Locator, Manifest } from "./locator.js";

/** Which of our engines can drive this version of TypeScript. 7.0 has no API, and those before 5 are too old. */
export function engineOfVersion(version = ""): "classic" | "native" | undefined {
  const [, major = 0, minor = 0] = /(\d+)(?:\.(\d+))?/.exec(version)?.map((digits) => Number(digits ?? 0)) ?? [];
  if (major === 5 || major === 6) return "classic";
  return major > 7 || (major === 7 && minor >= 1) ? "native" : undefined;
}

export const isNativeCompiler = ({ name, version }: Manifest): boolean =>
  name !== "ts-morph" && engineOfVersion(version) === "native";

/** The native API talks through a pipe's file descriptor, which Bun does not expose. */
export function isUsableTypeScript(version: string | undefined, isInBun = Boolean(process.versions.bun)): boolean {
  const engine = engineOfVersion(version);
  return engine === "classic" || (engine === "native" && !isInBun);
}

/**
 * The package that compiles a file: its project's TypeScript, or else ts-morph. A file whose project has neither,
 * such as one in a linked package, takes the compiler of the working directory or the one beside toolsig.
 */
export function findCompiler(locator: Locator, fileName: string): Manifest | undefined {
  const places = [fileName, "package.json", fileURLToPath(import.meta.url)];
  for (const place of places.map((path) => fullPath(path))) {
    const typescript = locator.findPackage("typescript", place);
    // Only the TypeScript that Yarn has patched can find packages without node_modules.
    if (process.versions.pnp && engineOfVersion(typescript?.version) !== "classic") continue;
    const found = isUsableTypeScript(typescript?.version) ? typescript : locator.findPackage("ts-morph", place);
    if (found) return found;
  }
  return undefined;
}

export const describeMissingCompiler = (): string =>
  `This project has no compiler that toolsig can read types with. ${
    process.versions.pnp
      ? "Under Plug'n'Play, install TypeScript 5 or 6, or else set nodeLinker: node-modules in .yarnrc.yml."
      : `Install TypeScript 5, 6, or (except for Bun) 7.1 or later, or else run:\n  ${installCommand("-D ts-morph")}`
  }`;
