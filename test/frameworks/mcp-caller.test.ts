import { setTimeout as sleep } from "node:timers/promises";
import { type Caller, type Int, schema, tool, toolset } from "toolsig";
import { codeMode } from "toolsig/code";
import { describe, expect, test, vi } from "vitest";
import { answering, connectTo, listen, NEW, OLD, post, serving, text } from "./mcp-support.js";

const accept = (content: object) => ({ action: "accept", content }) as const;

interface Stay {
  day: Date;
  /** @minimum 1 */
  nights: Int;
}

function openBooking() {
  const effects: string[] = [];
  const book = tool(async (room: string, caller: Caller, signal: AbortSignal) => {
    effects.push(`held ${room}`);
    try {
      const details = await caller.ask("When?", schema<Stay>());
      if (!details) return "declined";
      const isSure = await caller.ask("Sure?", schema<boolean>());
      return `${details.day.getUTCFullYear()} ${details.nights} ${isSure}`;
    } finally {
      effects.push(signal.aborted ? "aborted" : "ended");
    }
  });
  return { effects, tools: toolset(book) };
}

const DETAILS = { day: "2030-01-02T00:00:00Z", nights: 2 };
const ROOM = { room: "a" };
const elicit = ({ message }) => accept(message === "When?" ? DETAILS : { value: true, approve: true });

describe.for([OLD, NEW])("revision %s", (revision) => {
  test("a function asks twice, gets typed answers, and runs once", async () => {
    const { tools, effects } = openBooking();
    const onCall = vi.fn();
    const { call, listed } = await connectTo(serving(tools, { onCall }), { revision, elicit });
    expect(Object.keys(listed("book").inputSchema.properties)).toEqual(["room"]);
    expect((await call("book", ROOM)).content).toEqual(text("2030 2 true"));
    expect([effects, onCall.mock.calls.length]).toEqual([["held a", "ended"], 1]);
  });

  test.for(["decline", "cancel"] as const)("%s gives undefined", async (action) => {
    const { call } = await connectTo(serving(openBooking().tools), { revision, elicit: () => ({ action }) });
    expect((await call("book", ROOM)).content).toEqual(text("declined"));
  });

  test("an answer that does not fit never reaches the function", async () => {
    const bad = () => accept({ ...DETAILS, nights: 0 });
    const { call } = await connectTo(serving(openBooking().tools), { revision, elicit: bad });
    expect(await call("book", ROOM)).toMatchObject({ isError: true, content: text("The user's answer is invalid.") });
  });

  test("a client that cannot ask fails the call, which is not the same as declining", async () => {
    const { call } = await connectTo(serving(openBooking().tools), { revision });
    expect(await call("book", ROOM)).toMatchObject({
      isError: true,
      content: text(expect.stringMatching(/elicitation/)),
    });
  });

  test("approval comes first and once, and questions asked together take turns", async () => {
    /** @destructive */
    const both = tool((caller: Caller) => Promise.all(["A?", "B?"].map((each) => caller.ask(each, schema<string>()))));
    const asked = vi.fn(({ message }) => accept(message.startsWith("Run") ? { approve: true } : { value: message }));
    const { call } = await connectTo(serving(toolset(both)), { revision, elicit: asked });
    expect((await call("both")).content).toEqual(text('["A?","B?"]'));
    expect(asked).toHaveBeenCalledTimes(3);
  });

  test("each call within a program is approved on its own", async () => {
    const wiped: string[] = [];
    /** @destructive */
    const wipe = tool((disk: string) => void wiped.push(disk));
    const asked = vi.fn(({ message }) => accept({ approve: !message.includes('"b"') }));
    const { call } = await connectTo(serving(codeMode(toolset(wipe))), { revision, elicit: asked });
    const code = 'for (const disk of ["a", "b", "c"]) await tools.wipe({ disk }).catch(() => {});';
    await call("run_code", { code });
    expect([wiped, asked.mock.calls.length]).toEqual([["a", "c"], 3]);
  });

  test("a function that has timed out is not given a late answer", async () => {
    const seen = vi.fn();
    const slow = tool(
      (caller: Caller): Promise<unknown> => caller.ask("Sure?", schema<boolean>()).then(seen, () => seen("ended")),
      {
        timeoutMs: 200,
      },
    );
    const late = () => sleep(400, accept({ value: true }));
    const { call } = await connectTo(serving(toolset(slow)), { revision, elicit: late });
    expect(await call("slow")).toMatchObject({ isError: true, content: text(expect.stringContaining("timed out")) });
    await vi.waitFor(() => expect(seen.mock.calls).toEqual([["ended"]]));
  });

  test("progress only grows, and goes on after a question", async () => {
    const work = tool(async (caller: Caller) => {
      for (const done of [1, 1, Number.NaN]) caller.progress(done, 3, "Reading");
      await caller.ask("Sure?", schema<boolean>());
      caller.progress(3);
      await sleep(20);
    });
    const onprogress = vi.fn();
    await (await connectTo(serving(toolset(work)), { revision, elicit })).call("work", {}, { onprogress });
    // The client adds a report of its own for each retry.
    const reports = onprogress.mock.calls.flat().filter(({ message }) => !message?.includes("tools/call"));
    expect(reports).toEqual([{ progress: 1, total: 3, message: "Reading" }, { progress: 3 }]);
  });

  test("a streaming tool reports each value, cut to its type", async () => {
    const row = { step: 1, hash: "secret" };
    const stream = tool(async function* (): AsyncGenerator<string | { step: number }, string> {
      yield "Starting";
      yield row;
      await sleep(20);
      return "done";
    });
    const onprogress = vi.fn();
    const { call } = await connectTo(serving(toolset(stream)), { revision });
    expect((await call("stream", {}, { onprogress })).content).toEqual(text("done"));
    expect(onprogress.mock.calls.flat()).toEqual([
      { progress: 1, message: "Starting" },
      { progress: 2, message: '{"step":1}' },
    ]);
  });

  test("logs keep to the client's level, and show no error's message", async () => {
    const noisy = tool((caller: Caller) => {
      caller.log("debug", "hidden");
      caller.log("error", { count: 1n, cause: new TypeError("postgres://secret") });
    });
    const { client } = await connectTo(serving(toolset(noisy)), { revision });
    const logged = vi.fn();
    client.setNotificationHandler("notifications/message", ({ params }) => void logged(params));
    if (revision === OLD) await client.setLoggingLevel("info");
    await client.callTool({ name: "noisy", _meta: { "io.modelcontextprotocol/logLevel": "info" } });
    expect(logged.mock.calls.flat()).toEqual([{ level: "error", data: { count: "1", cause: { name: "TypeError" } } }]);
  });

  test("sampling through caller.mcp", async () => {
    const runs = vi.fn();
    const summarise = tool(async ({ mcp }: Caller) => {
      runs();
      const messages = [{ role: "user", content: { type: "text", text: "Sum up" } }];
      return (await mcp.mcpReq.requestSampling({ messages, maxTokens: 10 })).model;
    });
    const { client, call } = await connectTo(serving(toolset(summarise)), { revision, capabilities: { sampling: {} } });
    client.setRequestHandler("sampling/createMessage", () => ({ role: "assistant", content: text("")[0], model: "m" }));
    expect([(await call("summarise")).content, runs.mock.calls.length]).toEqual([text("m"), 1]);
  });
});

test("an approval that never comes denies the call", async () => {
  const wipe = tool(() => "wiped", { needsApproval: true });
  const { call } = await connectTo(serving(toolset(wipe), { askTimeoutMs: 20 }), {
    elicit: () => new Promise(() => {}),
  });
  expect((await call("wipe")).content).toEqual(text(expect.stringContaining("not approved and did not run")));
});

describe("a held call", () => {
  const GONE = { isError: true, content: text(expect.stringContaining("was not run again")) };

  async function start(options?: object, serverOptions?: object) {
    const { tools, effects } = openBooking();
    const url = await listen(serving(tools, options, serverOptions));
    const send = (params = {}, authorization = "ann") =>
      post(url, "book", { arguments: ROOM, ...params }, { authorization });
    const question = await send();
    const finish = async () => send(answering(await send(answering(question, DETAILS)), { value: false }));
    return { effects, send, question, retry: answering(question, DETAILS), finish };
  }

  test("belongs to its caller and its arguments, and is taken up once", async () => {
    const { send, retry, finish, effects } = await start();
    expect(await send(retry, "bob")).toMatchObject(GONE);
    expect(await send({ ...retry, arguments: { room: "b" } })).toMatchObject(GONE);
    expect((await finish()).content).toEqual(text("2030 2 false"));
    expect(await send(retry)).toMatchObject(GONE);
    expect(effects).toEqual(["held a", "ended"]);
  });

  test("asks again if the retry has no answer that can be read", async () => {
    const { send, question, finish, effects } = await start();
    expect(await send({ inputResponses: { [Object.keys(question.inputRequests).join()]: "yes" } })).toEqual(question);
    await finish();
    expect(effects).toEqual(["held a", "ended"]);
  });

  test("is aborted when its time is up", async () => {
    const { send, retry, effects } = await start({ askTimeoutMs: 20 });
    await vi.waitFor(() => expect(effects).toEqual(["held a", "aborted"]));
    expect([await send(retry), effects.length]).toMatchObject([GONE, 2]);
  });

  test("keeps its place when too many wait", async () => {
    const { send, finish } = await start({ maxWaiting: 1 });
    expect(await send()).toMatchObject({ isError: true, content: text(expect.stringContaining("Too many")) });
    expect((await finish()).content).toEqual(text("2030 2 false"));
  });

  test("works on a server that verifies its own request state", async () => {
    const { finish } = await start({}, { requestState: { verify: () => Promise.reject(new Error("Not signed")) } });
    expect((await finish()).content).toEqual(text("2030 2 false"));
  });
});

describe("forms", () => {
  type Size = "s" | "m";
  interface Order {
    /**
     * Your code
     * @pattern ^[A-Z]+$
     * @maxLength 5
     */
    code: string;
    /** @format email */
    mail?: string | null;
    /** @default "m" */
    size?: Size;
    extras: Size[];
    count: 1 | 2;
  }

  async function formOf(wanted) {
    const [onError, elicit] = [vi.fn(), vi.fn((_params) => ({ action: "decline" }) as const)];
    const ask = tool(async (caller: Caller) => void (await caller.ask("?", wanted)));
    await (await connectTo(serving(toolset(ask), { onError }), { elicit })).call("ask");
    return elicit.mock.calls[0]?.[0].requestedSchema ?? onError.mock.calls[0][0].message;
  }

  test("hold only what the protocol allows, and describe the other rules", async () => {
    expect(await formOf(schema<Order>())).toEqual({
      type: "object",
      properties: {
        code: { type: "string", maxLength: 5, description: 'Your code ({"pattern":"^[A-Z]+$"})' },
        mail: { type: "string", format: "email" },
        size: { type: "string", enum: ["s", "m"], default: "m" },
        extras: { type: "array", items: { type: "string", enum: ["s", "m"] } },
        count: { type: expect.stringMatching(/number|integer/), description: '{"enum":[1,2]}' },
      },
      required: ["code", "extras", "count"],
    });
  });

  test.for([schema<{ to: { city: string } }>(), schema<{ to: string[] }>(), schema<{ to: string | number }>()])(
    "name a field that they cannot hold",
    async (wanted) => expect(await formOf(wanted)).toContain('A form cannot ask for "to"'),
  );
});

describe("outside MCP", () => {
  const { tools } = openBooking();

  test("the caller option answers, and its answers are checked", async () => {
    const ask = (message: string) => (message === "When?" ? DETAILS : true);
    expect(await tools.invoke("book", ROOM, { caller: { ask } })).toBe("2030 2 true");
    expect(await tools.invoke("book", ROOM, { caller: { ask: () => undefined } })).toBe("declined");
    await expect(tools.invoke("book", ROOM, { caller: { ask: () => ({}) } })).rejects.toThrow("answer is invalid");
    await expect(tools.invoke("book", ROOM)).rejects.toThrow("cannot be asked");
  });

  test("reports reach it, go nowhere without it, and cannot fail the call", async () => {
    const work = tool(({ progress, log }: Caller) => {
      progress(1, 2, "Half");
      log("info", "a");
      return "done";
    });
    const printed = vi.spyOn(console, "error").mockImplementation(() => {});
    const caller = { progress: vi.fn(), log: vi.fn(() => Promise.reject(new Error("Disk full"))) };
    expect([await toolset(work).invoke("work", {}), await toolset(work).invoke("work", {}, { caller })]).toEqual([
      "done",
      "done",
    ]);
    expect([caller.progress.mock.calls, caller.log.mock.calls]).toEqual([[[1, 2, "Half"]], [["info", "a"]]]);
    await vi.waitFor(() => expect(printed).toHaveBeenCalledOnce());
    printed.mockRestore();
  });
});
