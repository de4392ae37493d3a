import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

// Both compilers install a `tsc`, so each is called by its path.
it.each(["typescript", "typescript7"])("the public types hold under %s", (compiler) => {
  const args = [path(`../../node_modules/${compiler}/bin/tsc`), "-p", path("tsconfig.types.json")];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
