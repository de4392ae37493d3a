import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { COSTLY } from "../fuzz/costly.js";
import { fuzz } from "../fuzz/fuzz.js";

it("answers mutated inputs with a result or a ToolError, and changes no prototype", async () => {
  const endings = await fuzz(1, 10_000);
  expect(Object.keys(endings).sort()).toEqual([
    "accepted",
    "invalid_arguments",
    "invalid_json",
    "too_large",
    "truncated",
    "unknown_tool",
  ]);
});

it("runs or refuses costly inputs within a heap of 256 MB", () => {
  const flags = ["--max-old-space-size=256", "--import", "tsx"];
  const { stdout } = spawnSync(process.execPath, [...flags, "test/fuzz/costly-main.ts"], { encoding: "utf8" });
  expect(stdout).toBe(
    Object.entries(COSTLY)
      .map(([name, [ending]]) => `${name}: ${ending}\n`)
      .join(""),
  );
});
