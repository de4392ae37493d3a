import { type Context, ToolError, type Toolset, tool, toolset } from "toolsig";
import { describe, expect, test, vi } from "vitest";
import type { Sent } from "./replies.js";
import { targets } from "./targets.js";

describe.for(Object.entries(targets))("%s", ([, { open, badEndings }]) => {
  test("a response without calls needs no messages", async () => {
    expect(await open(toolset(tool(() => 1, { name: "one" }))).call([])).toEqual([]);
  });

  test("each call gets one result, in order, and a read does not overtake a write", async () => {
    const saved: string[] = [];
    const save = tool(async (item: string) => {
      await new Promise((resolve) => setTimeout(resolve, 5));
      saved.push(item);
    });
    const list = tool(() => saved);
    const answers = await open(toolset(save, list)).call([
      ["save", { item: "a" }],
      ["lisp", {}],
      ["list", {}],
    ]);
    expect(answers).toEqual([
      { failed: false, text: "null" },
      { failed: true, text: expect.stringContaining('Did you mean "list"?') },
      { failed: false, text: '["a"]' },
    ]);
  });

  test.for(badEndings)("a response that ended with %s runs nothing", async (ending) => {
    const ran = vi.fn();
    const wipe = tool((only?: string) => void ran(only));
    const calls: Sent[] = [
      ["wipe", { only: "logs" }],
      ["wipe", {}],
    ];
    const cut = { failed: true, text: expect.stringContaining("cut off") };
    expect(await open(toolset(wipe)).call(calls, {}, ending)).toEqual([cut, cut]);
    expect(ran).not.toHaveBeenCalled();
  });

  test("only a ToolError's message reaches the model", async () => {
    const secret = new Error("postgres://admin:hunter2@db");
    const fail = tool((politely: boolean) => {
      throw politely ? new ToolError("Already shipped.", { cause: secret }) : secret;
    });
    const onError = vi.fn();
    const calls = [true, false].map((politely): Sent => ["fail", { politely }]);
    expect(await open(toolset(fail)).call(calls, { onError })).toEqual([
      { failed: true, text: "Already shipped." },
      { failed: true, text: "The tool failed." },
    ]);
    expect(onError.mock.calls.map(([error]) => error)).toEqual([secret]);
  });

  test("results are never blank, never fail to serialise, and are cut visibly", async () => {
    const results = ["", { total: 5n }, { text: "x".repeat(100) }];
    const give = tool((index: number): unknown => results[index]);
    const calls = results.map((_, index): Sent => ["give", { index }]);
    const answers = await open(toolset(give)).call(calls, { limits: { resultLength: 20 }, onError() {} });
    expect(answers.map(({ text }) => text)).toEqual(['""', '{"total":"5"}', expect.stringContaining("[Cut off")]);
  });

  test("a result that throws when it is looked at is still a success", async () => {
    const refuse = () => {
      throw new Error("Closed.");
    };
    const give = tool((): unknown => new Proxy({}, { has: refuse }));
    expect(await open(toolset(give)).call([["give", {}]], { onError() {} })).toMatchObject([{ failed: false }]);
  });

  test("the call options apply", async () => {
    const drop = tool((table: string, { user }: Context<{ user: string }>) => `${user} dropped ${table}`, {
      needsApproval: true,
    });
    const calls = ["logs", "orders"].map((table): Sent => ["drop", { table }]);
    const answers = await open(toolset(drop) as Toolset).call(calls, {
      context: { user: "ann" },
      approve: (call) => call.arguments.table === "logs",
    });
    expect(answers).toEqual([
      { failed: false, text: "ann dropped logs" },
      { failed: true, text: expect.stringContaining("not approved") },
    ]);
  });

  test("a name that the provider would refuse is mapped", async () => {
    const provider = open(toolset(tool(() => "found", { name: "crm.$find" })));
    expect(provider.shown[0]?.name).toBe("crm__find");
    expect(await provider.call([["crm__find", {}]])).toEqual([{ failed: false, text: "found" }]);
  });

  test("an array of tools is refused by name", () => {
    expect(() => open([] as never)).toThrow("toolset()");
  });
});

test("a number too long to be exact does not pass for an object whose schema was rewritten", async () => {
  const tag = tool((id: string, labels: { $main?: string; [key: string]: string | undefined }) => [id, labels]);
  const [answer] = await targets.chat
    .open(toolset({ tag }), { strict: true })
    .call([["tag", '{"id":"a","labels":12345678901234567891}']]);
  expect(answer).toMatchObject({ failed: true, text: expect.stringContaining("too many digits") });
});
