import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const COMPILERS = {
  5: "node_modules/typescript5",
  6: "../../node_modules/typescript",
  7: "../../node_modules/typescript7",
};

test.for([
  [5, "tsconfig.types.json"],
  [6, "tsconfig.types.json"],
  [7, "tsconfig.types.json"],
  [5, "../runtime/tsconfig.types.json"],
] as const)("TypeScript %i accepts %s", ([version, project]) => {
  const args = [path(`${COMPILERS[version]}/bin/tsc`), "-p", path(project)];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
