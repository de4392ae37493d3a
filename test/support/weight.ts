// What must be true of a user's production install.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

const MAX_BYTES = 8_000_000;
const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall"];

/** Checks that these packages together are small, and hold no binary and nothing that runs on install. */
export function expectLight(packageFolders: Iterable<string>): void {
  let bytes = 0;
  for (const folder of packageFolders) {
    const {
      scripts = {},
      optionalDependencies,
      os,
      cpu,
    } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    expect(
      INSTALL_SCRIPTS.filter((name) => name in scripts),
      folder,
    ).toEqual([]);
    // These are how a package brings in a binary for one platform.
    expect([Object.keys(optionalDependencies ?? {}), os, cpu], folder).toEqual([[], undefined, undefined]);
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
      (file) => !file.includes("node_modules") && statSync(join(folder, file)).isFile(),
    );
    for (const file of files) {
      const content = readFileSync(join(folder, file));
      bytes += content.length;
      // npm runs node-gyp for a binding.gyp. Text has no NUL byte near its start, and every executable format does.
      expect(file === "binding.gyp" || content.subarray(0, 16).includes(0), join(folder, file)).toBe(false);
    }
  }
  expect(bytes).toBeLessThan(MAX_BYTES);
}
