import { forAnthropic, forOpenAI, tool, toolset } from "toolsig";
import { describe, expect, it } from "vitest";
import { call, refusal, repaired } from "./support.js";

const echo = tool((id?: number, note?: string, data?: unknown) => ({ id, note, data }));

describe("repairs to the text", () => {
  it.each([
    ["", {}, ["blank"]],
    [" \r\n", {}, ["blank"]],
    ['\ufeff{"id":1}', { id: 1 }, []],
    ['```json\n{"id":1}\n```', { id: 1 }, ["code_fence"]],
    ['```\r\n{"note":"```"}\r\n```\r\n', { note: "```" }, ["code_fence"]],
    ['"{\\"id\\":1}"', { id: 1 }, ["json_text"]],
    ['{"id":1,}', { id: 1 }, ["syntax"]],
    ['{"data":[1,],}', { data: [1] }, ["syntax"]],
    ['{/* a */"id":1 // b\n}', { id: 1 }, ["syntax"]],
    ["{'note':'it\\'s \"so\"'}", { note: 'it\'s "so"' }, ["syntax"]],
    ["{id: 1, data: {größe: 2}}", { id: 1, data: { größe: 2 } }, ["syntax"]],
    ['{"note":"a\nb"}', { note: "a\nb" }, ["syntax"]],
    ['{"data":[True,False,None]}', { data: [true, false, null] }, ["syntax"]],
    ['{"id":1,"id":1}', { id: 1 }, ["syntax"]],
    ['{"id":1}}', { id: 1 }, ["tail"]],
    ['{"id":1}<|call|>', { id: 1 }, ["tail"]],
    ['{"id":1}\nHope that helps!', { id: 1 }, ["tail"]],
    ['{"id":1,"note":""}\n{"note":"","id":1}', { id: 1, note: "" }, ["repeat"]],
    ['{}{"id":7}', { id: 7 }, ["repeat"]],
    ['{"arguments":{"id":7}}', { id: 7 }, ["wrapper"]],
    ['{"parameters":"{\\"id\\":7}"}', { id: 7 }, ["wrapper"]],
    ['{"args":"{\\"id\\":7}"}', { id: 7 }, ["wrapper"]],
    ['{"input":{"id":7}}', { id: 7 }, ["wrapper"]],
    ["null", {}, ["blank"]],
    ['{"note":": \\": // x"}', { note: ': ": // x' }, []],
  ])("reads %j", async (text, value, repairs) => {
    expect(await repaired(echo, text)).toEqual({ value, repairs });
    expect(await call(echo, text)).toEqual(value);
  });

  it.each([
    '{"id":1}{"id":2}',
    '{}{"id":1}{"id":2}',
    '{"id":1}{}',
    '{"id":1},"note":"x"}',
    '{"id":1}, note: 2}',
    '{"id":1} note: 2}',
    '{"id":1} 5',
    '{"id":1} or else {"id":2}',
    '{"id":1,"id":2}',
    '{"id" : 1, "id"\n: 2}',
    '{"id":1,"\\u0069d":2}',
    '{"data":[{"a\\\\":1,"a\\\\":2}]}',
    '{"data":{"a":1},"data":{}}',
    '{"id":1 "note":"x"}',
    '{"id":1,,}',
    '{"id":007}',
    '{"id":NaN}',
    '{"id":1+2}',
    '{"note":hello}',
    '{"note":"C:\\dir"}',
    'Sure! {"id":1}',
    '```json\n{"id":1}\n```\n```json\n{"id":2}\n```',
  ])("refuses %j", async (text) => {
    expect((await refusal(call(echo, text))).code).toBe("invalid_json");
  });

  it.each(["[]", "5", '"hello"', '[{"id":1}]'])("refuses %j, which is no object", async (text) => {
    expect((await refusal(call(echo, text))).code).toBe("invalid_arguments");
  });

  it("takes null for the arguments of a tool that has none", async () => {
    expect(
      await repaired(
        tool(() => "pong", { name: "ping" }),
        "null",
      ),
    ).toEqual({ value: "pong", repairs: ["blank"] });
  });

  it("takes null only where nothing is required, in strict mode too", async () => {
    const needy = tool((id: number) => id);
    expect((await refusal(call(needy, "null"))).code).toBe("invalid_arguments");
    const tool_calls = ["null", '{"args":{"id":7,"note":null}}'].map((text) => ({
      function: { name: "echo", arguments: text },
    }));
    const told = await forOpenAI(toolset(echo), { strict: true }).run({ choices: [{ message: { tool_calls } }] });
    expect(told.map(({ content }) => content)).toEqual(["{}", '{"id":7}']);
  });

  it("reports a comment wherever it stands", async () => {
    const tokens = '{ "id" : 1 , "data" : [ 2 , 3 ] }'.split(" ");
    for (let at = 0; at <= tokens.length; at++) {
      const text = tokens.toSpliced(at, 0, "/* note */").join("");
      expect(await repaired(echo, text), text).toEqual({ value: { id: 1, data: [2, 3] }, repairs: ["syntax"] });
    }
  });

  it("unwraps only a key that is alone and undeclared", async () => {
    const spawn = tool((args: { arguments?: { id: number }; id?: number }) => args);
    expect(await call(spawn, { arguments: { id: "1" } })).toEqual({ arguments: { id: 1 } });
    for (const args of [{ arguments: { id: 1 }, note: "a" }, { arguments: [1] }, { body: { id: 1 } }]) {
      expect((await refusal(call(echo, args))).code).toBe("invalid_arguments");
    }
  });

  it("unwraps arguments that are in the form that a provider was shown", async () => {
    const page = tool(({ $limit }: { $limit: number }) => $limit);
    const content = [{ type: "tool_use", id: "1", name: "page", input: { arguments: { _limit: 5 } } }];
    expect(JSON.stringify(await forAnthropic(toolset(page)).run({ content, stop_reason: "tool_use" }))).toContain(
      '"content":"5"',
    );
  });

  it("reads a long run of escapes on the slow path", async () => {
    const note = `${'a\n"é\u0001\\'.repeat(2000)}it's`;
    expect(await call(echo, `${JSON.stringify({ note })}}`)).toEqual({ note });
  });

  it("takes missing arguments for none, and still asks for required ones", async () => {
    const find = tool((query: string) => query);
    expect(await call(echo, undefined)).toEqual({});
    expect((await refusal(call(find, ""))).issues).toEqual([
      { path: ["query"], expected: "a string", received: "nothing" },
    ]);
  });
});

describe("cut-off text", () => {
  it.each([
    '{"id":12500,"note":"a\\u00e9\\n😀","data":[true,null,{"x":-1.5e+3}]}',
    "{id: 12, /* c */ 'note': 'x', data: [True, None,],}",
    '```json\n{"id":1}\n```',
    '"{\\"id\\":1}"',
  ])("never runs a prefix of %j", async (text) => {
    for (let end = 1; end < text.length; end++) {
      expect((await refusal(call(echo, text.slice(0, end)))).code, text.slice(0, end)).toBe("truncated");
    }
  });

  it("does not run a list that a comment says goes on", async () => {
    expect((await refusal(call(echo, '{"data":[1, 2, /* ... */]}'))).code).toBe("truncated");
  });

  it("does not take a cut-off second object for a tail", async () => {
    expect((await refusal(call(echo, '{"id":1}{"id":'))).code).toBe("truncated");
  });
});

describe("numbers that parsing changes", () => {
  it.each(["9007199254740993", "-12345678901234567890", "1234567890123456789012345", "1e999"])(
    "refuses %s wherever it is",
    async (digits) => {
      for (const text of [`{"id":${digits}}`, `{"id":"${digits}"}`, `{"data":[{"x":${digits}}]}`]) {
        expect((await refusal(call(echo, text))).code).toBe("invalid_arguments");
        expect((await refusal(call(echo, JSON.parse(text)))).code).toBe("invalid_arguments");
      }
    },
  );

  it("sees in the text what the parsed number hides", async () => {
    expect((await refusal(call(echo, '{"id":10000000000000000001}'))).issues).toEqual([
      { path: ["id"], expected: "a number", received: "10000000000000000001 (too many digits to be exact)" },
    ]);
  });

  it.each([6.02214076e23, 1e16, -1.989e30, Number.MAX_SAFE_INTEGER, 0.1 + 0.2])("takes %d", async (id) => {
    expect(await call(echo, JSON.stringify({ id }))).toEqual({ id });
    expect(await call(echo, { id })).toEqual({ id });
  });
});

describe("names", () => {
  const noteLink = tool(() => "linked", { name: "note.link" });
  const tools = toolset(noteLink);

  it.each(["note.link", "note_link", "functions.note.link", "default_api:note_link"])("finds %s", async (name) => {
    expect(await tools.invoke(name, {})).toBe("linked");
  });

  it("reports a prefix as a repair", async () => {
    const reports = [];
    await tools.invoke("functions.note_link", {}, { onCall: (report) => reports.push(report) });
    expect(reports).toMatchObject([{ name: "note.link", repairs: [{ kind: "name_prefix", path: [] }] }]);
  });

  it("suggests a near name and never runs it", async () => {
    expect(await refusal(tools.invoke("note_lnik", {}))).toMatchObject({
      code: "unknown_tool",
      message: 'Unknown tool "note_lnik". Did you mean "note_link"? Tools: "note_link".',
    });
  });

  it.each(["NOTE_LINK", "other.note_link", "constructor", "__proto__", "", undefined])("refuses %j", async (name) => {
    expect((await refusal(tools.invoke(name, {}))).code).toBe("unknown_tool");
  });
});
