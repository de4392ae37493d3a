import { convertToModelMessages, generateText, type ModelMessage, parsePartialJson } from "ai";
import { schema, ToolError, toAiSdk, tool, toolset } from "toolsig";
import { expect, test, vi } from "vitest";
import { responsesReply, type Sent } from "../providers/replies.js";
import { approving, GO, replying, scripted } from "./ai-sdk-model.js";
import { openShop, openStaging, REFUND } from "./shop.js";

test.for([{ env: "Production" }, {}])("toolApproval is not passed by %j", async (args) => {
  const { tools, deployed } = openStaging();
  const { settings } = await scripted(toAiSdk(tools), [["deploy", args]]);
  const { content } = await generateText({
    ...settings,
    messages: [GO],
    toolApproval: { deploy: ({ env }) => (env === "production" ? "user-approval" : undefined) },
  });
  expect([content.at(-1)?.type, deployed]).toEqual(["tool-approval-request", []]);
});

test("every hook sees the arguments that run, and onCall hears of the repairs", async () => {
  const seen: unknown[] = [];
  const onCall = vi.fn();
  const release = tool((dryRun: boolean, region = "eu") => `${dryRun} ${region}`);
  const adapted = toAiSdk(toolset({ release }), { onCall });
  const onInputAvailable = ({ input }: { input: unknown }) => void seen.push(input);
  const { settings } = await scripted({ release: { ...adapted.release, onInputAvailable } }, [
    ["release", { dryRun: "false" }],
  ]);
  const { steps } = await generateText({
    ...settings,
    messages: [GO],
    toolApproval: ({ toolCall }) => void seen.push(toolCall.input),
    onToolExecutionStart: ({ toolCall }) => void seen.push(toolCall.input),
    onToolExecutionEnd: ({ toolCall }) => void seen.push(toolCall.input),
  });
  expect([...seen, steps[0]?.toolCalls[0]?.input]).toEqual(Array(5).fill({ dryRun: false, region: "eu" }));
  expect(onCall.mock.calls).toMatchObject([[{ repairs: [{ kind: "quoted_literal", path: ["dryRun"] }] }]]);
});

test("a tool without `execute` refuses a wrong call, which reaches onCall and the repair hook", async () => {
  const onCall = vi.fn();
  const { execute: _, ...deploy } = toAiSdk(openStaging().tools, { onCall }).deploy;
  const { settings } = await scripted({ deploy }, [["deploy", { wrong: 1 }]]);
  const repairToolCall = vi.fn(async ({ toolCall }) => ({ ...toolCall, input: '{"env":"Staging"}' }));
  const { toolCalls } = await generateText({ ...settings, messages: [GO], repairToolCall });
  expect(repairToolCall.mock.calls[0]?.[0].error.message).toContain("- wrong:");
  expect(toolCalls).toMatchObject([{ input: { env: "staging" } }]);
  expect(onCall.mock.calls).toMatchObject([
    [{ arguments: { wrong: 1 }, outcome: { error: { code: "invalid_arguments" } } }],
  ]);
});

test("a client-side tool can be made of two types, with no function", async () => {
  const choose = { inputSchema: schema<{ choices: string[] }>(), outputSchema: schema<string>() };
  const { settings, outputs } = await scripted(
    { choose },
    [["choose", { wrong: 1 }]],
    [["choose", { choices: '["a"]' }]],
  );
  const { finalStep } = await generateText({ ...settings, messages: [GO] });
  expect([outputs(), finalStep.toolCalls]).toMatchObject([
    [expect.stringContaining("choices")],
    [{ input: { choices: ["a"] } }],
  ]);
});

test("a client-side tool's `plain` schema is sent as it is written, and is still checked", async () => {
  const form = schema<{ fields: Record<string, string>; extra?: Record<string, unknown>; note?: string }>();
  const turns: Sent[][] = [[["fill", { fields: { a: 1 } }]], [["fill", { fields: { a: "b" } }]]];
  const { settings, outputs, shown } = await scripted({ fill: { inputSchema: form.plain } }, ...turns);
  const { finalStep } = await generateText({ ...settings, messages: [GO] });
  expect(shown("fill").parameters).toMatchObject({
    properties: { fields: { additionalProperties: { type: "string" } }, note: { type: "string" } },
    required: ["fields"],
  });
  expect(shown("fill").parameters.properties.extra.additionalProperties).toEqual({});
  expect([outputs(), finalStep.toolCalls]).toMatchObject([
    [expect.stringContaining("expected a string")],
    [{ input: { fields: { a: "b" } } }],
  ]);
});

test("every start of a strict value turns back into a start of the plain one", async () => {
  type Report = { fields: Record<string, string>; note?: string; extra: unknown; pair: [string, number] };
  const report = schema<Report>();
  const whole = { fields: { a: "one", ab: "two" }, extra: { deep: [1] }, pair: ["x", 2] };
  const fields = Object.entries(whole.fields).map(([key, value]) => ({ key, value }));
  const [first, second] = Object.keys(report.strictJson.properties.pair.properties);
  const text = JSON.stringify({
    fields,
    note: null,
    extra: { jsonText: '{"deep":[1]}' },
    pair: { [first]: "x", [second]: 2 },
  });
  const isStartOf = (start, value) =>
    typeof start === "object"
      ? Array.isArray(start) === Array.isArray(value) &&
        Object.entries(start).every(
          ([key, part]) => key in value && (part === undefined || isStartOf(part, value[key])),
        )
      : `${value}`.startsWith(start);
  for (let length = 1; length <= text.length; length++) {
    const start = report.partial((await parsePartialJson(text.slice(0, length))).value);
    expect(isStartOf(start, whole), JSON.stringify(start)).toBe(true);
  }
  expect([report.partial(JSON.parse(text)), schema<string[]>().partial({ value: ["a"] })]).toEqual([whole, ["a"]]);
});

test("a toolApproval function can defer to a tool's own rule", async () => {
  const { tools, paid } = openStaging();
  const adapted = toAiSdk(toolset(...tools));
  const { settings } = await scripted(adapted, [["pay", { amount: 1 }]], [["pay", {}]]);
  const { content } = await generateText({
    ...settings,
    messages: [GO],
    async toolApproval({ toolCall: { toolName, toolCallId, input }, messages }) {
      return (await adapted[toolName]?.needsApproval?.(input, { toolCallId, messages })) ? "user-approval" : undefined;
    },
  });
  expect([paid, content.at(-1)?.type]).toEqual([[1], "tool-approval-request"]);
});

test.for([
  ["a function", () => undefined],
  ["a function that approves", () => "approved" as const],
  ["an object", { pay: "not-applicable" as const }],
] as const)("toolApproval as %s cannot waive a tool's need for approval", async ([, toolApproval]) => {
  const { tools, paid } = openStaging();
  const onError = vi.fn();
  const { settings, outputs } = await scripted(toAiSdk(tools, { onError }), [
    ["pay", { amount: 1 }],
    ["pay", {}],
  ]);
  await generateText({ ...settings, messages: [GO], toolApproval });
  expect([paid, outputs()[1]]).toEqual([[1], expect.stringContaining("not approved")]);
  expect(onError.mock.calls[0]?.[0].message).toContain("approve: () => true");
});

test("toolApproval can ask about a tool's call itself, or decide alone with `approve`", async () => {
  const { tools, paid } = openStaging();
  const asking = {
    ...(await scripted(toAiSdk(tools), [["pay", {}]])).settings,
    toolApproval: () => "user-approval" as const,
  };
  const { responseMessages } = await generateText({ ...asking, messages: [GO] });
  await generateText({ ...asking, messages: approving(responseMessages) });

  const { settings } = await scripted(toAiSdk(tools, { approve: () => true }), [["pay", { amount: 600 }]]);
  await generateText({ ...settings, messages: [GO], toolApproval: { pay: "approved" } });
  expect(paid).toEqual([500, 600]);
});

test("an approval from a chat page runs its call, beside a call that has its result", async () => {
  const { tools, paid } = openStaging();
  const done = {
    type: "tool-pay",
    toolCallId: "a",
    state: "output-available",
    input: { amount: 1 },
    output: null,
  } as const;
  const approval = { id: "c", approved: true };
  const approved = {
    type: "tool-pay",
    toolCallId: "b",
    state: "approval-responded",
    input: { amount: 500 },
    approval,
  } as const;
  const messages = await convertToModelMessages([{ role: "assistant", parts: [done, approved] }]);
  await (await scripted(toAiSdk(tools))).generate([GO, ...messages]);
  expect(paid).toEqual([500]);
});

test("an approval does not cover a later call with the same id", async () => {
  const { tools, paid } = openStaging();
  const approval = { type: "tool-approval-response", approvalId: "b", approved: true };
  const result = { type: "tool-result", toolCallId: "a" };
  const messages = [...storedAsSent({ amount: 500 }), { role: "tool", content: [approval, result] }];
  const running = toAiSdk(tools, { onError() {} }).pay.execute({}, { toolCallId: "a", messages, context: undefined });
  await expect(running).rejects.toThrow("not approved");
  expect(paid).toEqual([]);
});

test("of two calls with one id, the one that is shown is the one that runs", async () => {
  const { tools, paid } = openStaging();
  const reply = responsesReply([200, 900].map((amount): Sent => ["pay", { amount }]));
  const withOneId = JSON.parse(JSON.stringify(reply).replace(/"call_\d+"/g, '"call_0"'));
  const { generate } = await replying(toAiSdk(tools), withOneId);
  const { content, responseMessages } = await generate();
  await generate(approving(responseMessages));
  const shown = content.flatMap((part) => (part.type === "tool-approval-request" ? [part.toolCall.input] : []));
  expect([shown, paid]).toEqual([[{ amount: 200 }], [200]]);
});

test("a refusal does not quote the whole call back", async () => {
  const { generate, outputs } = await scripted(toAiSdk(openStaging().tools), [
    ["deploy", { env: "x".repeat(100_000) }],
  ]);
  await generate();
  expect(outputs()[0].length).toBeLessThan(1000);
});

/** Each parameter has a form of its own in strict mode, and the first has another name. */
function openArchive() {
  const ran: unknown[] = [];
  type Query = { $top?: number; note?: string | null; extra: unknown; tags: Record<string, number> };
  const purge = tool(({ $top = 10, ...rest }: Query) => void ran.push({ $top, ...rest }), { needsApproval: true });
  return { ran, tools: toolset({ purge }) };
}

test.for([
  [false, { _top: "10", note: null, extra: "12", tags: { a: 1 } }],
  [true, { _top: null, note: { value: null }, extra: '"12"', tags: [{ key: "a", value: 1 }] }],
] as const)(
  "with strict %s, what was approved runs from stored history, in another process",
  async ([strict, args]) => {
    const expected = { $top: 10, note: null, extra: "12", tags: { a: 1 } };
    const first = await (await scripted(toAiSdk(openArchive().tools, { strict }), [["purge", args]])).generate();
    expect(first.content.at(-1)).toMatchObject({ toolCall: { input: expected } });

    const { tools, ran } = openArchive();
    await (await scripted(toAiSdk(tools, { strict }))).generate(approving(first.responseMessages));
    expect(ran).toEqual([expected]);
  },
);

/** Version 0.1.0 stored a call as the model sent it. */
const storedAsSent = (input: object, request = {}): ModelMessage[] => [
  {
    role: "assistant",
    content: [
      { type: "tool-call", toolCallId: "a", toolName: "pay", input },
      { type: "tool-approval-request", toolCallId: "a", approvalId: "b", ...request },
    ],
  },
];

test.for([
  ["as it runs", storedAsSent({ amount: 500 }), [500]],
  ["without its default", storedAsSent({}), []],
  ["without its default, and upgraded", storedAsSent({ amount: 500 }, { inputSchemaInput: {} }), [500]],
] as const)("an approved call that was stored %s", async ([, stored, expected]) => {
  const { tools, paid } = openStaging();
  const { generate, outputs } = await scripted(toAiSdk(tools));
  await generate(approving(stored));
  expect([paid, outputs()]).toEqual([expected, [expected.length ? "null" : expect.stringContaining("does not match")]]);
});

test("`check` runs before anyone is asked and before the function, and no more", async () => {
  const check = vi.fn((amount: number) => {
    if (amount < 0) throw new ToolError("Too little.");
  });
  const pay = tool((amount: number) => amount, { check, needsApproval: true });
  const { generate, outputs } = await scripted(
    toAiSdk(toolset(pay)),
    [["pay", { amount: -1 }]],
    [["pay", { amount: 1 }]],
  );
  const { responseMessages } = await generate();
  await generate(approving(responseMessages));
  expect(outputs()).toEqual([expect.stringContaining("Too little."), "1"]);
  expect(check.mock.calls.filter(([amount]) => amount === 1)).toHaveLength(2);
});

test.for([
  [{}, ["before", [2030, 1]]],
  [{ concurrency: 2 }, ["before", "after", [2030, 1]]],
] as const)("with %j, calls around one that waits for approval give %j", async ([options, expected]) => {
  const { tools, log } = openShop();
  const calls: Sent[] = [
    ["save", { item: "before" }],
    ["refund", REFUND],
    ["save", { item: "after" }],
  ];
  const { generate, outputs } = await scripted(toAiSdk(tools, options), calls);
  await generate(approving((await generate()).responseMessages));
  expect(log).toEqual(expected);
  expect(outputs().join().includes("still waiting")).toBe(expected.length === 2);
});
