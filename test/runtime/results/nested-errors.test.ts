import { schema, ToolError, tool, toolset } from "toolsig";
import { describe, expect, it, vi } from "vitest";
import { toldText } from "./told.js";

const name = "get";

describe("an error from inside a tool", () => {
  /** @destructive */
  const notify = tool(() => "sent");
  const inner = toolset(notify);
  const config = schema<{ port: number }>();

  it.each([
    ["a nested call's denial", tool(() => inner.invoke("notify", {}), { name })],
    ["a nested unknown tool", tool(() => inner.invoke("secret" as string, {}), { name })],
    ["a nested cancelled call", tool(() => inner.invoke("notify", {}, { signal: AbortSignal.abort() }), { name })],
    ["text that does not fit", tool(() => config.parse('{"port":"secret"}'), { name })],
    ["text that cannot be parsed", tool(() => config.parse("{port: secret secret}"), { name })],
    ["empty text", tool(() => config.parse(""), { name })],
  ])("is a hidden failure for %s", async (_, get) => {
    const onError = vi.fn();
    expect(await toldText(get, { onError })).toBe("Error: The tool failed.");
    expect(onError.mock.calls[0][0].cause).toBeInstanceOf(ToolError);
    await expect(toolset(get).invoke(name, {})).rejects.toMatchObject({ code: "failed" });
  });

  it("is shown if the user's code made it, whatever its code", async () => {
    const refuse = tool((): string => {
      throw new ToolError("Not yours.", { code: "denied" });
    });
    const outer = tool(() => toolset(refuse).invoke("refuse", {}));
    expect(await toldText(outer)).toBe("Error: Not yours.");
  });
});
