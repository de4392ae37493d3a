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
  for (const folder of foldersAbove(resolve("package.json"))) {
    for (const [lockfile, command] of BY_LOCKFILE) if (isFile(join(folder, lockfile))) return `${command} ${what}`;
  }
  return `npm install ${what}`;
}

/** Each major version of ts-patch serves one of TypeScript's. */
export const installTsPatch = (typescriptVersion = ""): string =>
  installCommand(`-D ts-patch@${/^\D*5/.test(typescriptVersion) ? 3 : 4}`);
