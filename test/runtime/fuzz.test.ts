import { expect, it } from "vitest";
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
