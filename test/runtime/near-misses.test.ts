// Inputs that come close to running a call with arguments that nobody meant.
import { forGorilla, forOpenAI, fromSchema, schema, tool, toolset } from "toolsig";
import { expect, test } from "vitest";
import { call, refusal } from "./support.js";

const refund = tool((orderId: string, amount?: number, reason?: string) => ({ orderId, amount, reason }));

test.for(["<parameter>amount</parameter>500", " for 500 only", " reason damaged", " and true"])(
  "a tail that says more is refused: %s",
  async (tail) => {
    expect((await refusal(call(refund, `{"orderId":"o1"}${tail}`))).code).toBe("invalid_json");
  },
);

test("a tail may mention a key that was sent", async () => {
  expect(await call(refund, '{"orderId":"o1"} is the orderId')).toEqual({ orderId: "o1" });
});

test("a call with its arguments under another name does not run without them", async () => {
  const list = tool((status?: string) => status);
  expect(await toolset(list).invoke({ name: "list", parameters: { status: "open" } })).toBe("open");
});

test("wrapping a tool again keeps its restrictions", async () => {
  const shelf = tool((label: string) => label, { parameters: { label: { enum: ["A"] } }, timeoutMs: 500 });
  const renamed = tool(shelf, { name: "renamed" });
  expect((await refusal(call(renamed, { label: "Z" }))).code).toBe("invalid_arguments");
  expect(await call(renamed, { label: "A" })).toBe("A");
  expect(renamed.timeoutMs).toBe(500);
});

test("a fence does not take the start of a number for its language", () => {
  expect(schema<number>().parse("```1e-5\n```")).toBe(1e-5);
  expect(schema<number>().parse("``` json\n5\n```")).toBe(5);
});

test("a long fraction of a second is cut, not misread", async () => {
  const iso = tool((at: Date) => at.toISOString());
  expect(await call(iso, { at: "2027-01-02T00:00:00.0123456789012Z" })).toBe("2027-01-02T00:00:00.012Z");
});

test("two spellings of one bigint cannot merge two entries", async () => {
  const count = tool((names: Map<bigint, string>) => names.size);
  const error = await refusal(call(count, '{"names":[["1","a"],["01","b"]]}'));
  expect(error.issues.map(({ path }) => path)).toEqual([["names", 1, 0]]);
});

test("a property that is left out is not inherited instead", async () => {
  const whole = tool(({ constructor: made = "none" }: { constructor?: string }) => made);
  const picked = tool((_id: number, { toString: shown = "none" }: { toString?: string }) => shown);
  expect(await call(whole, "{}")).toBe("none");
  expect(await call(picked, '{"_id":1}')).toBe("none");
});

const choosing = (...choices: string[]) =>
  fromSchema({ name: "choose", parameters: { properties: { choice: { enum: choices } } } }, () => 0);

test.for([
  ["undergraduate", "graduate"],
  ["inactive", "active"],
  ["atypical", "typical"],
  ["decrease", "increase"],
  ["hypotension", "hypertension"],
  ["read", "read_write"],
  ["level2", "level1"],
  ["Iran", "Iraq"],
  ["lost", "closed"],
  ["Mb", "MB"],
  ["mW", "MW"],
  ["MBps", "Mbps"],
  ["M", "m"],
])("%j is neither read as %j nor told to be it", async ([choice, other]) => {
  expect((await refusal(call(choosing(other, "zzz"), { choice }))).message).not.toContain("Did you mean");
});

test.for([
  ["clsoed", "closed"],
  ["cancelled", "canceled"],
  ["in progress", "in_progress"],
])("%j is told to be %j", async ([choice, meant]) => {
  expect((await refusal(call(choosing("open", meant), { choice }))).issues[0].suggestion).toBe(meant);
});

test("a key with another meaning is not suggested", async () => {
  const find = tool((maxPrice?: number, tags?: string[]) => [maxPrice, tags]);
  expect((await refusal(call(find, { minPrice: 1, excludeTags: [] }))).message).not.toContain("Did you mean");
});

const file = tool((body: string, labels?: string[], title?: string) => ({ body, labels, title }));

test.for([
  '</body><parameter name="labels">["bug"]',
  '</parameter>\n<parameter name="labels">["bug"]</parameter>\n</invoke>',
  '</p></body>\n<parameter name="title">A</parameter>\n<parameter name="labels">[]',
  "\n</parameter>\n<parameter=title>\nCrash\n</parameter>\n</function>",
  "</arg_value><arg_key>title</arg_key><arg_value>Crash",
  '</body>\n<labels>["bug"]</labels>',
])("a string that swallowed the next parameter is refused: %j", async (markup) => {
  const args = { body: `It fails.${markup}` };
  for (const sent of [args, JSON.stringify(args), { ...args, labels: null }]) {
    expect((await refusal(call(file, sent))).issues).toMatchObject([
      { path: ["body"], expected: expect.stringMatching(/without the markup for "(labels|title)"/) },
    ]);
  }
});

test.for([
  { body: 'It fails.</body><parameter name="labels">[]', labels: [] },
  { body: '</body><parameter name="colour">red' },
  { body: 'Write <parameter name="labels"> and <b>then</b> the list.' },
  { body: "<head><style></style><title>A</title></head>" },
  { body: '<a><parameter name="x">1</parameter><parameter name="title">2</parameter></a>' },
])("markup that lost nothing is text: %j", async (args) => {
  expect(await call(file, args)).toEqual(args);
});

test("a bad key is told only what a key can be", async () => {
  const byNumber = tool((names: Record<number, string>) => names);
  expect((await refusal(call(byNumber, { names: { x: "a" } }))).issues[0].expected).toMatch(
    /^a key that is a string \(matching \S+\)$/,
  );
});

test("a handler with a defaulted context still gets the signal", async () => {
  const waits = fromSchema({ name: "waits" }, (_args, _context = undefined, signal?: AbortSignal) => signal);
  expect(await call(waits, {}, { timeoutMs: 5000 })).toBeInstanceOf(AbortSignal);
});

test("a result that doubles at each level is cut off without being expanded", async () => {
  const doubled = tool(() => Array.from({ length: 60 }).reduce((half) => ({ a: half, b: half }), 0));
  const reply = { choices: [{ message: { tool_calls: [{ id: "1", function: { name: "doubled" } }] } }] };
  const [{ content }] = await forOpenAI(toolset(doubled)).run(reply, { limits: { resultLength: 1000 } });
  expect(content).toMatch(/^\{"a":[\s\S]{995}\n\[Cut off/);
});

test("Gorilla runs nothing from an aside, an unfinished reply, or a batch that cannot be approved", async () => {
  const ran: string[] = [];
  const save = tool((text?: string) => ran.push(`save ${text}`));
  const pay = tool((amount: number) => ran.push(`pay ${amount}`), { needsApproval: () => true });
  const gorilla = forGorilla(toolset(save, pay));

  expect(await gorilla.invoke("save (optional)")).toEqual([]);
  for (const finish_reason of [null, "abort"]) {
    expect((await refusal(gorilla.invoke({ choices: [{ text: "save('x')", finish_reason }] }))).code).toBe("truncated");
  }
  expect((await refusal(gorilla.invoke("save('x'), pay(1)"))).code).toBe("denied");
  expect(ran).toEqual([]);
  expect(await gorilla.invoke("save (text='x')")).toEqual([1]);
});
