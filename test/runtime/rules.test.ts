import { type Context, forOllama, fromSchema, ToolError, tool, toolset } from "toolsig";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { call, refusal } from "./support.js";

enum Env {
  Test,
  Prod,
}

describe("an approval rule", () => {
  it("sees constant defaults, and so does the approver", async () => {
    const pay = tool((to: string, amount = 500) => `${to} ${amount}`, {
      needsApproval: (_to, amount) => Number(amount) > 100,
    });
    expect((await refusal(call(pay, { to: "ann" }))).code).toBe("denied");
    const approve = vi.fn(() => true);
    expect(await call(pay, { to: "ann" }, { approve })).toBe("ann 500");
    expect(approve.mock.calls).toEqual([[{ name: "pay", id: undefined, arguments: { to: "ann", amount: 500 } }]]);
    expect(await call(pay, { to: "ann", amount: 5 })).toBe("ann 5");
  });

  it("sees the defaults of a destructured parameter", async () => {
    const pay = tool(({ amount = 500 }: { amount?: number } = {}) => amount, {
      needsApproval: (options) => Number(options?.amount) > 100,
    });
    expect((await refusal(call(pay, {}))).code).toBe("denied");
  });

  it("cannot waive approval while an argument is absent whose default it cannot see", async () => {
    const balance = () => 9000;
    const pay = tool((amount = balance()) => amount, { needsApproval: (amount = 0) => amount > 100 });
    expect((await refusal(call(pay, {}))).code).toBe("denied");
    expect(await call(pay, { amount: 5 })).toBe(5);
  });

  it("gets dates, enum members, the context and the signal in the function's own order", async () => {
    const rule = vi.fn(() => false);
    const deploy = tool(
      (_user: Context<{ id: 1 }>, _env: Env, _at: Date, _signal: AbortSignal, ..._tags: string[]) => 1,
      { needsApproval: rule },
    );
    const { signal } = new AbortController();
    await call(
      deploy,
      { _env: "Prod", _at: "2030-01-02T00:00:00Z", _tags: ["a", "b"] },
      { context: { id: 1 }, signal },
    );
    expect(rule.mock.calls).toEqual([[{ id: 1 }, Env.Prod, new Date("2030-01-02"), signal, "a", "b"]]);
  });

  it("gets a copy", async () => {
    const send = tool((to: string[], _?: 0) => to, {
      check: (to) => to.push("eve"),
      needsApproval: (to) => to.push("eve") < 0,
    });
    expect(await call(send, { to: ["ann"] })).toEqual(["ann"]);
  });

  it("still holds once the tool is wrapped again", async () => {
    const pay = tool((amount = 500) => amount, {
      needsApproval: (amount) => Number(amount) > 100,
      check: (amount) => amount !== 13,
    });
    const renamed = tool(pay, { name: "transfer" });
    expect(await call(renamed, { amount: 5 })).toBe(5);
    expect((await refusal(call(renamed, {}))).code).toBe("denied");
    expect((await refusal(call(renamed, { amount: 13 }))).code).toBe("invalid_arguments");
  });

  it("gets a hand-written tool's arguments and context", async () => {
    const parameters = { type: "object", properties: { amount: { type: "number", default: 500 } } };
    const rule = vi.fn(() => false);
    await call(
      fromSchema({ name: "pay", parameters }, () => 1, { needsApproval: rule }),
      {},
      { context: "ann" },
    );
    expect(rule.mock.calls[0].slice(0, 2)).toEqual([{ amount: 500 }, "ann"]);
  });
});

describe("check", () => {
  const ran = vi.fn();
  const book = tool((from: Date, to: Date): unknown => ran(from, to), {
    needsApproval: true,
    async check(from, to) {
      if (to < from) throw new ToolError("`to` must come after `from`.");
      if (from.getUTCFullYear() > 2040) throw new Error("secret");
    },
  });

  it("runs before approval, and tells the model only what a ToolError says", async () => {
    const [approve, onError] = [vi.fn(), vi.fn()];
    const tool_calls = [
      { from: "2031-01-01T00:00:00Z", to: "2030-01-01T00:00:00Z" },
      { from: "2041-01-01T00:00:00Z", to: "2042-01-01T00:00:00Z" },
    ].map((args) => ({ function: { name: "book", arguments: args } }));
    const answers = await forOllama(toolset(book)).run({ message: { tool_calls } }, { approve, onError });
    expect(answers.map(({ content }) => content)).toEqual([
      "Error: `to` must come after `from`.",
      "Error: The tool failed.",
    ]);
    expect([approve, ran, onError].map(({ mock }) => mock.calls.length)).toEqual([0, 0, 1]);
  });

  it("may be a Standard Schema of the arguments, whose own output is not used", async () => {
    const invite = tool((email: string, at: Date, seats = 2) => [email, at.getUTCFullYear(), seats], {
      check: z.object({
        email: z.email().toUpperCase(),
        at: z.date(),
        seats: z.number().refine(async (n) => n % 2 === 0, "Pairs only"),
      }),
    });
    const at = "2030-01-01T00:00:00Z";
    expect(await call(invite, { email: "a@example.com", at })).toEqual(["a@example.com", 2030, 2]);
    const error = await refusal(call(invite, { email: "a@example.com", at, seats: 3 }));
    expect([error.code, error.issues[0].path, error.message]).toEqual([
      "invalid_arguments",
      ["seats"],
      "Invalid arguments. Fix these and try again:\n- seats: Pairs only",
    ]);
  });
});

it.for([
  [false, "Invalid arguments"],
  [null, "Invalid arguments"],
  ["too much", "Invalid arguments"],
  [z.number().safeParse("x"), "Invalid arguments"],
  [z.number()["~standard"].validate("x"), "Invalid arguments"],
  [new ToolError("Too much."), "Too much."],
] as const)("a check that gives its objection refuses the call: %#", async ([verdict, message]) => {
  const pay = tool((cents: number) => cents, { check: () => verdict });
  expect((await refusal(call(pay, { cents: 1 }))).message).toContain(message);
});
