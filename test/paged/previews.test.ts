import { readFileSync } from "node:fs";
import { content, ToolError, tool, toolset } from "toolsig";
import { paged } from "toolsig/paged";
import { expect, test, vi } from "vitest";
import { targets } from "../providers/targets.js";
import { bodyOf, handleIn, issues, log, noteOf, open, readWhole, tokensIn } from "./support.js";

test("rows become a table first, which says keys and repeated values once", async () => {
  const team = "Platform reliability";
  const rows = [
    { id: 1, number: 1, state: "open", user: { team }, labels: [{ name: "bug", old: false }] },
    { id: 2, number: 2, state: "open", user: { team }, labels: [], due: null },
    {
      id: 3,
      number: 3,
      state: "open",
      user: { team: "Web" },
      labels: ["a", "b"].map((name) => ({ name, old: false })),
    },
  ];
  const preview = await open({ tokens: 200 }).send(JSON.stringify({ rows }, null, 8));
  expect(preview.replace(handleIn(preview), "H")).toBe(
    `[Preview. Nothing is missing. ^ repeats the value above. Read on with read_result({"handle":"H"}), or search it.]
{"rows":<table
each row also has {"state":"open","labels":{"*":{"old":false}}}
id=number,user/team,labels[name],due
1,"Platform reliability",[["bug"]],
2,^,[],null
3,"Web",[["a"],["b"]],>}`,
  );
});

test("long strings are cut next, and every row stays", async () => {
  const preview = await open().send(issues(40).map((issue) => ({ ...issue, body: `${issue.id} ${log(100)}` })));
  expect(noteOf(preview)).toMatch(/characters of \/\d+\/body\. Each … marks something missing/);
  expect(preview).toContain("Issue number 39");
});

test("rows go last, small fields stay, and the note's own call reads the first row that is missing", async () => {
  const { send, read } = open();
  const preview = await send({ total: 5000, items: issues(5000), cursor: "next-page" });
  const shown = Number(/It shows (\d+) of 5000 rows of \/items\./.exec(preview)?.[1]);
  expect(preview).toContain(
    `"Issue number ${shown - 1}","user${(shown - 1) % 7}"\n… ${5000 - shown} more>,"cursor":"next-page"}`,
  );
  const page = await read(JSON.parse(/read_result\((.*)\)/.exec(preview)?.[1] ?? ""));
  expect(JSON.parse(bodyOf(page))[0].id).toBe(shown);
});

test("a deep tree shows all of its upper levels", async () => {
  const tree = (name: string, depth: number) => ({
    name,
    children: depth === 0 ? [] : [1, 2, 3].map((at) => tree(`${name}.${at}`, depth - 1)),
  });
  const preview = await open({ tokens: 1000 }).send(tree("n", 7));
  expect(preview).toMatch(/"n\.1\.1\.1".*"n\.3\.3\.3"/s);
});

test("parts of which some hold JSON are paged as a list", async () => {
  const { send, read } = open({ tokens: 300 });
  const preview = await send(content("Found these:", JSON.stringify(issues(99))));
  expect(preview).toContain('["Found these:",<table');
  expect(await read({ handle: handleIn(preview), path: "/1/98/id" })).toBe("98");
});

test("text shows its first and last lines, and the note's call reads on", async () => {
  const { send, read } = open();
  const text = log(5000);
  const preview = await send(text);
  const [head, tail] = bodyOf(preview).split(/\n\[… \d+ characters …\]\n/);
  expect([head, tail]).toEqual([
    expect.stringMatching(/^request 0 .*served\n$/s),
    expect.stringMatching(/^request .*4999 was served$/s),
  ]);
  const page = await read(JSON.parse(/read_result\((.*)\)/.exec(preview)?.[1] ?? ""));
  expect(text.startsWith(head + bodyOf(page))).toBe(true);
});

test("text that holds JSON is JSON, and its long numbers keep their digits", async () => {
  const { send, read } = open({ tokens: 300 });
  expect(await send(JSON.stringify(issues(99), null, 2))).toBe(await send(issues(99)));
  const handle = handleIn(
    await send(`{"ids":[1234567890123456789,1e999,0.1234567890123456,1.5e-7],"log":${JSON.stringify(log(99))}}`),
  );
  expect(JSON.parse(bodyOf(await read({ handle, path: "/ids" })))).toEqual([
    "1234567890123456789",
    "1e999",
    0.1234567890123456,
    1.5e-7,
  ]);
});

test.for<[string, unknown]>([
  ["JSON nested 5,000 deep", `${"[".repeat(5000)}1${"]".repeat(5000)}`],
  ["JSON that was cut off", JSON.stringify(issues(99)).slice(0, -9)],
  ["rows by id", Object.fromEntries(issues(150).map((issue) => [`i${issue.id}`, issue]))],
  ["one wide row", [Object.fromEntries(issues(90).map(({ id, title }) => [`field${id}`, title]))]],
  ["a matrix", Array(40).fill(Array.from({ length: 40 }, (_, at) => at / 7))],
  ["a key named __proto__", `[${Array(99).fill('{"__proto__":{"a":1},"constructor":2}')}]`],
])("%s is previewed within the budget, and can be read whole", async ([, value]) => {
  const { send, read } = open({ tokens: 300 });
  const preview = await send(value);
  expect(tokensIn(preview)).toBeLessThanOrEqual(300);
  const whole = await readWhole((args) => read({ handle: handleIn(preview), ...args }));
  expect(typeof value === "string" && typeof whole !== "string" ? JSON.stringify(whole) : whole).toEqual(value);
});

const messagesIn = (language: string) =>
  Object.values(
    JSON.parse(readFileSync(`node_modules/typescript/lib/${language}/diagnosticMessages.generated.json`, "utf8")),
  ).join("\n");
const noise = Buffer.from(Array.from({ length: 6000 }, (_, at) => Math.sin(at + 1) * 1e9));

test.for<[string, () => string]>([
  ["English", () => readFileSync("node_modules/typescript/LICENSE.txt", "utf8")],
  ["code", () => readFileSync("node_modules/typescript/lib/lib.es5.d.ts", "utf8").slice(20_000)],
  ["JSON as text", () => `Found: ${JSON.stringify(issues(300))}`],
  ["numbers", () => `Values ${[...noise].map((byte) => byte / 7)}`],
  ["base64", () => noise.toString("base64")],
  ["hex", () => noise.toString("hex")],
  ["bytes read as text", () => noise.toString()],
  ["emoji", () => String.fromCodePoint(...[...noise].map((byte) => 0x1f400 + byte))],
  ...["ja", "zh-cn", "zh-tw", "ko", "de", "pl", "tr"].map((name): [string, () => string] => [
    name,
    () => messagesIn(name),
  ]),
])("by o200k, a page of %s takes from 0.65 to 1.1 times the budget", async ([, make]) => {
  const { send, read } = open({ tokens: 1000 });
  const used = tokensIn(await read({ handle: handleIn(await send(make().slice(0, 20_000))) }));
  expect(used).toBeGreaterThan(650);
  expect(used).toBeLessThanOrEqual(1100);
});

test("a long failure is paged, and stays a failure", async () => {
  const { send, read } = open();
  const preview = await send(new ToolError(log(5000), { code: "invalid_arguments" }));
  expect(preview).toMatch(/^Error: \[Preview/);
  expect(await read({ handle: handleIn(preview), search: "request 2500 " })).toContain("line 2501");
});

test("the whole value is stored before limits.resultLength applies, and each answer keeps to that limit too", async () => {
  const { send, read } = open();
  const settings = { limits: { resultLength: 1000 }, onError: vi.fn() };
  const preview = await send(issues(40), settings);
  const whole = await readWhole(async (args) => {
    const page = await read({ handle: handleIn(preview), ...args }, settings);
    expect(page.length).toBeLessThanOrEqual(1000);
    return page;
  });
  expect([preview.length <= 1000, whole, settings.onError.mock.calls]).toEqual([true, issues(40), []]);
});

test("only what the model could have been sent is stored, and invoke gets the function's own value", async () => {
  const users = issues(99).map(({ id, title }) => ({ id, title, password: "hunter2" }));
  const list = tool((): { id: number; title: string }[] => users);
  const titles = tool(() => users, { toModel: (all) => all.map(({ title }) => title) });
  const store = new Map();
  const tools = paged(toolset({ list, titles }), { tokens: 200, store });
  await targets.chat.open(tools).call(
    [
      ["list", {}],
      ["titles", {}],
    ],
    { onError() {} },
  );
  expect([...store.values()].map((text) => JSON.parse(text)[0])).toEqual([
    { id: 0, title: "Issue number 0" },
    "Issue number 0",
  ]);
  expect(await tools.invoke("list", {})).toBe(users);
});
