import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("the adapters fit the SDKs' types, in the type tests and in every exchange", () => {
  const tsc = join(import.meta.dirname, "../../node_modules/typescript7/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", import.meta.dirname], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
