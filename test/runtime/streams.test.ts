import { forOllama, tool, toolset } from "toolsig";
import { expect, test, vi } from "vitest";

const told = async (tools: Parameters<typeof forOllama>[0], name: string) =>
  (
    await forOllama(tools).run({ message: { tool_calls: [{ function: { name, arguments: {} } }] } }, { onError() {} })
  )[0]?.content;

const row = { step: 1, token: "secret" };

test("a stream's result is what it returns, or else its last value, cut to that type", async () => {
  const last = tool(async function* (): AsyncGenerator<{ step: number }> {
    yield row;
    yield { ...row, step: 2 };
  });
  const returned = tool(async function* (): AsyncGenerator<string, { step: number }> {
    yield "working";
    return row;
  });
  const empty = tool(async function* (): AsyncGenerator<string> {});
  const tools = toolset({ last, returned, empty });
  expect(await Promise.all(["last", "returned", "empty"].map((name) => told(tools, name)))).toEqual([
    '{"step":2}',
    '{"step":1}',
    "null",
  ]);
  expect(await tools.invoke("returned", {})).toBe(row);
});

test("a stream that throws midway sends none of its values", async () => {
  const broken = tool(async function* () {
    yield "half";
    throw new Error("secret");
  });
  expect(await told(toolset(broken), "broken")).toBe("Error: The tool failed.");
});

test.for(["timeout", "aborted"])("a stream is closed when its call ends as %s", async (code) => {
  const closed = vi.fn();
  const endless = tool(async function* () {
    try {
      for (;;) yield await new Promise<number>((resolve) => setTimeout(resolve, 1, 0));
    } finally {
      closed();
    }
  });
  const options = code === "timeout" ? { timeoutMs: 20 } : { signal: AbortSignal.timeout(20) };
  await expect(toolset(endless).invoke("endless", {}, options)).rejects.toMatchObject({ code });
  await vi.waitFor(() => expect(closed).toHaveBeenCalledOnce());
});

test("middleware is around the whole stream, so a retry starts it anew", async () => {
  let runs = 0;
  const flaky = tool(async function* () {
    yield ++runs;
    if (runs === 1) throw new Error("once");
  });
  const tools = toolset({ flaky }).use((_call, next) => next().catch(next));
  expect(await tools.invoke("flaky", {})).toBe(2);
});

test("a stream that never waits still times out", async () => {
  const spin = tool(async function* () {
    for (;;) yield 0;
  });
  await expect(toolset(spin).invoke("spin", {}, { timeoutMs: 10 })).rejects.toMatchObject({ code: "timeout" });
});
