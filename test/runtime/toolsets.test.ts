import { setTimeout as sleep } from "node:timers/promises";
import { type Context, forOllama, type Middleware, ToolError, tool, toolset } from "toolsig";
import { describe, expect, it, vi } from "vitest";
import { told, toldText } from "./results/told.js";
import { namesOf, refusal } from "./support.js";

/** @readOnly */
const find = tool((id: number, page = 1) => ({ id, page }));
/** @destructive */
const remove = tool((id: number) => `Removed ${id}`);
const shop = toolset({ lookup: find, remove });

describe("a derived toolset", () => {
  it("takes a key as well as a name", async () => {
    expect(namesOf(shop)).toEqual(["find", "remove"]);
    expect(await toolset([shop]).invoke("lookup", { id: 1 })).toEqual({ id: 1, page: 1 });
    expect(namesOf(shop.pick("lookup"))).toEqual(["find"]);
  });

  it("refuses a key that could mean two tools", async () => {
    expect(() => toolset({ remove: find, other: remove })).toThrow(`"remove" is one tool's name and another's key`);
    expect((await refusal(toolset({ main: find }, { main: remove }).invoke("main", { id: 1 }))).code).toBe(
      "unknown_tool",
    );
  });

  it("cannot call a tool that was left out", async () => {
    for (const few of [shop.pick("lookup"), shop.filter((each) => each.hints.readOnly)]) {
      const error = await refusal(few.invoke("remove" as string, { id: 1 }, { approve: () => true }));
      expect(error.message).toBe('Unknown tool "remove". Tools: "find".');
    }
    expect(() => shop.pick("remov" as string)).toThrow('Did you mean "remove"?');
    expect(() => shop.filter(async () => false)).toThrow("not async");
  });

  it("keeps its guards under a prefix, and leaves the original alone", async () => {
    const prefixed = shop.prefix("shop_");
    expect([namesOf(prefixed), namesOf(shop)]).toEqual([
      ["shop_find", "shop_remove"],
      ["find", "remove"],
    ]);
    expect(await prefixed.invoke("shop_lookup", { id: 1 })).toEqual({ id: 1, page: 1 });
    expect((await refusal(prefixed.invoke("remove" as string, { id: 1 }))).code).toBe("unknown_tool");
    const approve = vi.fn((_call) => false);
    expect((await refusal(prefixed.invoke("shop_remove", { id: 1 }, { approve }))).code).toBe("denied");
    expect(approve.mock.calls[0][0].name).toBe("shop_remove");
  });

  it.each([" find", "find<|channel|>commentary", "functions.find\n"])("finds the tool that %j means", async (name) => {
    expect(await shop.invoke(name, { id: 1 })).toEqual({ id: 1, page: 1 });
  });
});

describe("middleware", () => {
  const logging =
    (log: string[], label: string): Middleware =>
    async ({ name }, next) => {
      log.push(`${label} ${name}`);
      return next();
    };

  it("runs in the order that it was added, outside that of a nested set, and under the name that it was added to", async () => {
    const log: string[] = [];
    const inner = shop.use(logging(log, "c")).pick("lookup").prefix("my_");
    const outer = toolset(inner).use(logging(log, "a")).filter(Boolean).use(logging(log, "b"));
    await forOllama(toolset(...outer)).run({
      message: { tool_calls: [{ function: { name: "my_find", arguments: { id: 1 } } }] },
    });
    expect(log).toEqual(["a my_find", "b my_find", "c find"]);
  });

  it("comes after the check and approval", async () => {
    const log: string[] = [];
    const logged = shop.use(logging(log, "a"));
    await refusal(logged.invoke("remove", { id: 1 }));
    await refusal(logged.invoke("lookup", { id: "x" }));
    expect(log).toEqual([]);
  });

  it("is told of the call, and cannot change what runs", async () => {
    const seen = vi.fn();
    const whoami = tool((user: Context<{ id: string }>, tags: string[], page = 1) => [user.id, tags.splice(0), page]);
    const { signal } = new AbortController();
    const twice = toolset({ whoami }).use(async (call, next) => {
      seen({ ...call, arguments: structuredClone(call.arguments) });
      call.arguments.tags = ["changed"];
      return [await next(), await next()];
    });
    const context = { id: "ann" };
    const value = await twice.invoke({ id: "c1", name: "whoami", arguments: '{"tags":["a"]}' }, { context, signal });
    expect(value).toEqual(Array(2).fill(["ann", ["a"], 1]));
    expect(seen.mock.calls).toEqual([
      [{ name: "whoami", id: "c1", arguments: { tags: ["a"], page: 1 }, tool: whoami, context, signal }],
    ]);
  });

  it("may map an error, and what it gives is still cut", async () => {
    const get = tool((): { id: number } => JSON.parse("{"));
    const [mapped] = toolset(get).use((_call, next) => next().catch(() => Promise.reject(new ToolError("Try later."))));
    const [cached] = toolset(get).use(() => ({ id: 1, hash: "secret" }));
    expect([await toldText(mapped), await told(cached)]).toEqual(["Error: Try later.", { id: 1 }]);
  });

  it("cannot start the function after a timeout", async () => {
    const ran = vi.fn();
    let late: Promise<unknown> | undefined;
    const slow = toolset({ work: tool(() => void ran()) }).use((_call, next) => {
      late = sleep(20).then(next);
      return late;
    });
    expect((await refusal(slow.invoke("work", {}, { timeoutMs: 1 }))).code).toBe("timeout");
    await expect(late).rejects.toThrow("timed out");
    expect(ran).not.toHaveBeenCalled();
  });
});

describe("toModel", () => {
  const row = { id: 1, hash: "secret", at: new Date(0) };

  it("gets the function's value, and gives what is sent and described", async () => {
    const text = tool(() => row, { toModel: ({ at }) => `Booked in ${at.getUTCFullYear()}` });
    const narrow = tool(() => row, { toModel: async (value): Promise<{ id: number }> => value });
    expect([await toldText(text), await told(narrow), await told(tool(narrow, { name: "again" }))]).toEqual([
      "Booked in 1970",
      { id: 1 },
      { id: 1 },
    ]);
    expect([text.returns, Object.keys(narrow.returns.properties)]).toEqual([{ type: "string" }, ["id"]]);
    expect(await toolset({ text }).invoke("text", {})).toBe(row);
  });

  it("may read a live result", async () => {
    expect(await toldText(tool(() => new Response("Hello"), { name: "get", toModel: (reply) => reply.text() }))).toBe(
      "Hello",
    );
  });

  it("never falls back to the value, nor says that the call failed", async () => {
    const onError = vi.fn();
    const broken = tool(() => row, { toModel: (): string => JSON.parse("{") });
    expect(await toldText(broken, { onError })).toBe("The tool ran to its end, but its result cannot be shown.");
    expect(onError).toHaveBeenCalledOnce();
  });
});

it("shares one listener between the calls on a signal, and leaves none", async () => {
  const { getEventListeners } = await import("node:events");
  const { signal } = new AbortController();
  const nap = toolset({ nap: tool(() => sleep(5)) });
  const running = Promise.all(Array.from({ length: 20 }, () => nap.invoke("nap", {}, { signal })));
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await running;
  expect(getEventListeners(signal, "abort")).toHaveLength(0);
});

describe("a guard that goes by name or identity", () => {
  const forbid = (test) => (call, next) => (test(call) ? Promise.reject(new ToolError("No.")) : next());
  const byName = forbid(({ name }) => name === "find");
  const byIdentity = forbid(({ tool }) => tool === find);

  it.for([byName, byIdentity])("holds through a prefix, nesting and other middleware", async (guard) => {
    const guarded = shop.use((_call, next) => next()).use(guard);
    for (const tools of [guarded.prefix("s_"), toolset(guarded).prefix("s_")])
      await expect(tools.invoke("s_find" as string, { id: 1 })).rejects.toThrow("No.");
  });

  it("sees a prefix that came before it", async () => {
    const tools = shop.prefix("s_").use(forbid(({ name }) => name === "s_find"));
    await expect(tools.invoke("s_find" as string, { id: 1 })).rejects.toThrow("No.");
  });

  it("is refused in a filter that would miss the copy with middleware", () => {
    expect(() => shop.use(byName).filter((each) => each !== remove)).toThrow("Filter first");
    expect(namesOf(shop.use(byName).filter((each) => each.schema.name !== "remove"))).toEqual(["find"]);
  });
});
