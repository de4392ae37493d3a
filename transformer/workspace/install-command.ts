import { join, resolve } from "node:path";
import { foldersAbove, isFile } from "./disk.js";

const BY_LOCKFILE = Object.entries({
  "pnpm-lock.yaml": "pnpm add",
  "yarn.lock": "yarn add",
  "bun.lock": "bun add",
  "package-lock.json": "npm install",
});

/**
 * The command that installs a package with this project's package manager.
 * Another manager would fail in a workspace, or leave a second lockfile.
 */
export function installCommand(what: string): string {
  const [, command = "npm install"] =
    foldersAbove(resolve("package.json"))
      .flatMap((folder) => BY_LOCKFILE.filter(([lockfile]) => isFile(join(folder, lockfile))))
      .at(0) ?? [];
  return `${command} ${what}`;
}

/** Each major version of ts-patch serves one of TypeScript's. */
export const installTsPatch = (typescriptVersion: string): string =>
  installCommand(`-D ts-patch@${typescriptVersion.startsWith("5") ? 3 : 4}`);
