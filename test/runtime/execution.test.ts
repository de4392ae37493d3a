import { getEventListeners } from "node:events";
import { type Context, ToolError, tool, toolset } from "toolsig";
import { afterEach, describe, expect, it, vi } from "vitest";
import { call, refusal } from "./support.js";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe("context", () => {
  const whoami = tool((greeting: string, context: Context<{ user: string }>) => `${greeting} ${context.user}`);

  it("comes from the caller, and never from the model", async () => {
    const context = { user: "ada" };
    expect(await call(whoami, { greeting: "hi" }, { context })).toBe("hi ada");
    const error = await refusal(call(whoami, { greeting: "hi", context: { user: "root" } }, { context }));
    expect(error.issues).toMatchObject([{ path: ["context"] }]);
  });

  it("is the developer's fault when missing, unless it is optional", async () => {
    const maybe = tool((context?: Context<{ user: string }>) => context?.user ?? "nobody");
    await expect(call(whoami, { greeting: "hi" })).rejects.toThrow(
      Object.assign(new TypeError("This tool needs the context option."), { code: "ERR_TOOLSIG_CONTEXT" }),
    );
    expect(await call(maybe, {})).toBe("nobody");
  });
});

describe("signals and timeouts", () => {
  const seen: AbortSignal[] = [];
  const hang = (signal: AbortSignal) =>
    new Promise<never>((_, reject) => {
      seen.push(signal);
      signal.addEventListener("abort", () => reject(new Error("late")), { once: true });
    });
  const wait = tool(hang);

  it("gives a signal even when the caller has none", async () => {
    const check = tool((signal: AbortSignal) => signal.aborted);
    expect(await call(check, {})).toBe(false);
  });

  it("passes an abort on, and says that the outcome is unknown", async () => {
    const controller = new AbortController();
    const running = refusal(call(wait, {}, { signal: controller.signal, timeoutMs: 60_000 }));
    controller.abort("enough");
    expect(await running).toMatchObject({
      code: "aborted",
      cause: "enough",
      message: expect.stringMatching(/unknown/),
    });
    expect(seen.at(-1).reason).toBe("enough");
  });

  it("starts nothing after an abort", async () => {
    const before = seen.length;
    expect((await refusal(call(wait, {}, { signal: AbortSignal.abort() }))).message).toMatch(/did not run/);
    expect(seen).toHaveLength(before);
  });

  it.each([undefined, () => {}])("ends a call in the same way whether or not it is observed", async (onCall) => {
    const codeOf = async (signal) => (await refusal(call(wait, { extra: 1 }, { signal, onCall }))).code;
    expect(await codeOf(AbortSignal.abort())).toBe("aborted");
    expect(await codeOf(new AbortController().signal)).toBe("invalid_arguments");
  });

  it.each([
    [50, 1000],
    [1000, 50],
    [50, undefined],
  ])("applies the shorter of %d and %d ms", async (own, timeoutMs) => {
    vi.useFakeTimers();
    const slow = tool(hang, { timeoutMs: own });
    const running = refusal(call(slow, {}, { timeoutMs }));
    await vi.advanceTimersByTimeAsync(50);
    expect(await running).toMatchObject({ code: "timeout", message: expect.stringMatching(/50 ms.*unknown/) });
    expect(seen.at(-1).aborted).toBe(true);
  });

  it.each([Infinity, 2 ** 31])("does not fire a timeout of %d at once", async (timeoutMs) => {
    const soon = tool(() => new Promise<string>((resolve) => setTimeout(resolve, 10, "done")));
    expect(await call(soon, {}, { timeoutMs })).toBe("done");
  });

  it("leaves no timer or listener behind", async () => {
    vi.useFakeTimers();
    const { signal } = new AbortController();
    const flip = tool((fail: boolean) => {
      if (fail) throw new ToolError("No.");
    });
    await call(flip, { fail: false }, { signal, timeoutMs: 1000 });
    await refusal(call(flip, { fail: true }, { signal, timeoutMs: 1000 }));
    expect([vi.getTimerCount(), getEventListeners(signal, "abort")]).toEqual([0, []]);
  });
});

describe("approval", () => {
  /** @destructive */
  const remove = tool((ids: number[], before?: Date) => ({ ids, before }));

  it.each([undefined, () => false, () => "yes", async () => 1])("denies unless given true", async (approve) => {
    expect((await refusal(call(remove, { ids: [1] }, { approve }))).code).toBe("denied");
  });

  it("is still needed when the tool is wrapped again", async () => {
    const renamed = tool(remove, { name: "erase" });
    expect((await refusal(call(renamed, { ids: [1] }))).code).toBe("denied");
  });

  it("shows the repaired JSON, and runs just that", async () => {
    const args = { ids: ["1"], before: "2030-01-01T00:00:00Z" };
    const approve = vi.fn(async (pending) => {
      expect(pending).toEqual({ name: "remove", id: "c1", arguments: { ids: [1], before: args.before } });
      pending.arguments.ids.push(2);
      args.ids.push("3");
      return true;
    });
    expect(await toolset(remove).invoke({ id: "c1", name: "remove", arguments: args }, { approve })).toEqual({
      ids: [1],
      before: new Date("2030-01-01"),
    });
  });

  it("is not asked for a call that is wrong or harmless", async () => {
    const pay = tool((amount: number) => amount, { needsApproval: (amount) => amount > 100 });
    const approve = vi.fn(() => false);
    expect(await call(pay, { amount: 5 }, { approve })).toBe(5);
    expect((await refusal(call(pay, { amount: "x" }, { approve }))).code).toBe("invalid_arguments");
    expect(approve).not.toHaveBeenCalled();
    expect((await refusal(call(pay, { amount: 500 }, { approve }))).code).toBe("denied");
  });

  it("does not count towards the timeout, and ends on an abort", async () => {
    const slowly = () => new Promise<boolean>((resolve) => setTimeout(resolve, 30, true));
    expect(await call(remove, { ids: [] }, { approve: slowly, timeoutMs: 10 })).toEqual({ ids: [] });
    const error = await refusal(
      call(remove, { ids: [] }, { approve: () => new Promise(() => {}), signal: AbortSignal.timeout(5) }),
    );
    expect(error).toMatchObject({ code: "aborted", message: "The call was cancelled and did not run." });
  });
});

describe("onCall", () => {
  const drain = tool((items: number[]) => items.splice(0).length);

  it("gets the arguments as they were checked, and the outcome", async () => {
    const onCall = vi.fn();
    await call(drain, '{"items":[1,2]}', { onCall });
    const error = await refusal(call(drain, "{", { onCall }));
    const shared = { name: "drain", repairs: [], durationMs: expect.any(Number) };
    expect(onCall.mock.calls).toEqual([
      [{ ...shared, arguments: { items: [1, 2] }, outcome: { ok: true, value: 2 } }],
      [{ ...shared, arguments: "{", outcome: { ok: false, error } }],
    ]);
  });

  it("cannot turn a finished call into a failure", async () => {
    const onError = vi.fn();
    const broken = new Error("log is full");
    expect(await call(drain, { items: [1] }, { onCall: () => Promise.reject(broken), onError })).toBe(1);
    await vi.waitFor(() => expect(onError).toHaveBeenCalledWith(broken, { name: "drain" }));
  });
});

it("lets the function's own exception through invoke", async () => {
  const error = new RangeError("mine");
  const fail = tool((): void => {
    throw error;
  });
  await expect(call(fail, {})).rejects.toBe(error);
  await expect(call(fail, {}, { timeoutMs: 1000 })).rejects.toBe(error);
});
