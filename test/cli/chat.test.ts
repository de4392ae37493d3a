import { EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { type Reply, startModel } from "./model.js";
import { BIN, createQuickProject, NATIVE, WEATHER } from "./support.js";

const KEY = "dummy-key-for-tests";
const PROMPT = "What is the weather like in Boston?";
const ANSWER = "It is sunny and windy, at 72 degrees.";
const PYTHON = `import json, sys
if sys.argv[1:] == ["spec"]:
    print(json.dumps({"name": "other", "description": "Weather", "parameters": {"type": "object", "required": ["location"],
        "properties": {"location": {"type": "string"}, "unit": {"type": "string", "enum": ["celsius", "fahrenheit"]}}}}))
else:
    open("ran", "w").close()
    print(json.dumps({**json.load(sys.stdin), "id": 2 ** 64, "forecast": ["sunny", "windy"]}, indent=2))
`;
const provider = (name: string, command: string, args: string[], rest = "safe = true"): string =>
  `[[provider]]\nname = "${name}"\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n${rest}\n`;
const exchange = (name: string): Reply[] => [
  { calls: [[name, '{"location":"Boston, MA"}']] },
  { text: [ANSWER.slice(0, 9), ANSWER.slice(9)] },
];

async function setUp(files: Record<string, string>, replies: Reply[]) {
  const project = createQuickProject(
    { "tools.ts": WEATHER, "weather.py": PYTHON, ...files },
    { ...NATIVE, openai: "node_modules/openai" },
  );
  const model = await startModel(replies);
  const command = ["chat", "--base-url", model.url, "--model", "test"];
  function start(args: string[], env = {}) {
    const running = project.start([...command, ...args], { env: { OPENAI_API_KEY: KEY, ...env } });
    running.child.stdin?.end(`${PROMPT}\n`);
    return running;
  }
  return { project, model, command, start, chat: (args: string[], env = {}) => start(args, env).done };
}

test.runIf(process.platform === "linux")(
  "the weather exchange, with a Python provider from ellie's own configuration",
  async () => {
    const override =
      '[[function]]\nname = "get_current_weather"\ndescription = "Météo"\n[function.parameters.properties.location]\ndescription = "A city"\n';
    const config = `\uFEFF${provider("get_current_weather", "python3", ["~/$SCRIPT.py"])}${override}`.replaceAll(
      "\n",
      "\r\n",
    );
    const { model, chat } = await setUp({ ".config/ellie/functions.toml": config }, exchange("get_current_weather"));
    expect(await chat(["-v"], { SCRIPT: "weather" })).toMatchObject({
      status: 0,
      stdout: `${ANSWER}\n`,
      stderr: 'get_current_weather {"location":"Boston, MA"}\n',
    });
    expect(model.requests[0]).toMatchObject({
      model: "test",
      stream: true,
      messages: [{ role: "user", content: PROMPT }],
    });
    expect(model.requests[0].tools[0].function).toMatchObject({
      name: "get_current_weather",
      description: "Météo",
      parameters: {
        required: ["location"],
        properties: { location: { type: "string", description: "A city" }, unit: {} },
      },
    });
    expect(model.results()).toEqual([
      '{"location":"Boston, MA","id":18446744073709551616,"forecast":["sunny","windy"]}',
    ]);
  },
);

test("the weather exchange, with toolsig provide as the provider", async () => {
  const { project, model, chat } = await setUp({ "$a b/tools.ts": WEATHER }, [
    { calls: [["getWeather", '{"unit":"kelvin"}']] },
    ...exchange("getWeather"),
  ]);
  project.write({ "functions.toml": project.toolsig(["schema", "$a b/tools.ts", "--format", "ellie"]).stdout });
  expect(await chat(["--config", "functions.toml"])).toMatchObject({ status: 0, stdout: `${ANSWER}\n`, stderr: "" });
  expect(model.results()).toEqual([
    expect.stringContaining("celsius"),
    '{"location":"Boston, MA","temperature":72,"unit":"fahrenheit"}',
  ]);
});

test("streams the answer, and keeps a file's logs and exceptions out of it", async () => {
  const gate = new EventEmitter();
  const held = once(gate, "open");
  const source = `${WEATHER}export const leak = tool(() => { console.log("log"); throw new Error("secret " + process.env.OPENAI_API_KEY); });`;
  const { model, start } = await setUp({ "tools.ts": source }, [
    { calls: [["leak", "{}"]] },
    { text: ["First", held, ", second"] },
  ]);
  const { seen, done } = start(["tools.ts", "-vv", "--system", "Be brief."]);
  await vi.waitFor(() => expect(seen.stdout).toBe("First"), 30_000);
  gate.emit("open");
  const { stdout, stderr } = await done;
  expect(stdout).toBe("First, second\n");
  expect(stderr).toMatch(/^request \{"model":"test".*Be brief.*^response .*leak threw: Error: secret \[key\]/ms);
  expect(stderr).not.toContain(KEY);
  expect(model.results()).toEqual([expect.not.stringContaining("secret")]);
});

test("a provider that is not marked safe is denied when there is no terminal", async () => {
  const { project, model, chat } = await setUp(
    { "f.toml": provider("weather", "python3", ["weather.py"], "") },
    exchange("weather"),
  );
  expect(await chat(["--config", "f.toml"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("no terminal"),
  });
  expect([model.results(), existsSync(project.path("ran"))]).toEqual([[expect.stringMatching(/approv|denied/)], false]);
});

test.runIf(process.platform !== "win32")(
  "at a terminal, it keeps the conversation and asks before each unsafe call",
  async () => {
    const replies = [...exchange("weather"), ...exchange("weather")];
    const { project, model, command } = await setUp(
      { "f.toml": provider("weather", "python3", ["weather.py"], "") },
      replies,
    );
    const inTerminal = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", process.execPath, BIN];
    const { child, seen, done } = project.startProgram("python3", [...inTerminal, ...command, "--config", "f.toml"], {
      env: { OPENAI_API_KEY: KEY },
    });
    const question = 'Run weather {"location":"Boston, MA"}? [y/N]';
    for (const [prompt, typed] of [
      ["> ", "One\n"],
      [question, "\n"],
      ["> ", "Two\n"],
      [question, "y\n"],
      ["> ", "\x04"],
    ]) {
      await vi.waitFor(() => expect(seen.stdout).toContain(prompt), 30_000);
      seen.stdout = "";
      child.stdin?.write(typed);
    }
    await done;
    expect(model.results()).toEqual([expect.stringMatching(/approv|denied/), expect.stringContaining("sunny")]);
  },
);

test("the conversation survives providers that are missing, hang, crash, flood or print a bad spec", async () => {
  const script = `const [kind, spec] = process.argv.slice(2);
if (kind === "mute") setInterval(() => {}, 1000);
else if (spec) console.log(kind === "prose" ? "hello" : kind === "list" ? "[]" : '{"name":"x"}');
else if (kind === "hangs") setInterval(() => {}, 1000);
else if (kind === "floods") console.log("x".repeat(2 ** 21));
else if (kind === "explains") (console.log('{ "error": "closed" }'), (process.exitCode = 1));
else if (kind === "crashes") throw new Error("secret");
else console.log(kind);`;
  const called = ["hangs", "floods", "explains", "crashes"];
  const config = [
    ...[...called, "mute", "prose", "list"].map((kind) => provider(kind, "node", ["p.js", kind])),
    provider("literal", "node", ["p.js", "a; echo `b` *"]),
    provider("missing", "no-such-command-here", []),
    provider("unset", "node", ["$NOT_SET"]),
  ].join("");
  const { model, chat } = await setUp({ "f.toml": config, "p.js": script }, [
    { calls: [...called, "literal"].map((name) => [name, "{}"]) },
    { text: [ANSWER] },
  ]);
  const { status, stdout, stderr } = await chat(["--config", "f.toml", "--timeout", "5"]);
  expect([status, stdout]).toEqual([0, `${ANSWER}\n`]);
  for (const line of [
    /mute is left out: it did not finish in 5 s/,
    /prose is left out: its spec is not JSON/,
    /list is left out: its spec is not an object/,
    /missing is left out: the command .* was not found/,
    /unset is left out: .*NOT_SET/,
    /crashes failed: .*secret/s,
  ]) {
    expect(stderr).toMatch(line);
  }
  expect(model.results()).toEqual([
    expect.stringContaining("did not finish in 5 s"),
    expect.stringContaining("more than 1 MB"),
    '{"error":"closed"}',
    expect.stringMatching(/crashes failed: it exited with code 1\.(?!.*secret)/s),
    "a; echo `b` *",
  ]);
});

test("a provider whose spec says more than can be checked is described, and checked as far as it can be", async () => {
  const properties = { format: { type: "string", format: "city" }, unit: { allOf: [{ enum: ["c", "f"] }] } };
  const specs = { rich: { properties } };
  const script = `console.log(JSON.stringify(process.argv[3] ? { name: "x", parameters: ${JSON.stringify(specs)}[process.argv[2]] } : "ran"))`;
  const config = Object.keys(specs).map((name) => provider(name, "node", ["p.js", name]));
  const calls: Reply["calls"] = [
    ["rich", '{"format":"Oslo","unit":"c"}'],
    ["rich", '{"format":{}}'],
  ];
  const { model, chat } = await setUp({ "f.toml": config.join(""), "p.js": script }, [{ calls }, { text: [ANSWER] }]);
  expect((await chat(["--config", "f.toml"])).stderr).toBe("");
  expect(model.requests[0].tools[0].function.parameters.properties).toMatchObject({
    format: { description: expect.stringContaining("city") },
    unit: { enum: ["c", "f"] },
  });
  expect(model.results()).toEqual(['"ran"', expect.stringContaining("expected a string")]);
});

test("stops at the step limit, and runs no call from a reply that was cut off", async () => {
  const { model, chat } = await setUp({}, [{ calls: [["getWeather", '{"location":"Boston"}']], finish: "length" }]);
  expect(await chat(["tools.ts", "--max-steps", "3"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("after 3 steps"),
  });
  expect(model.requests).toHaveLength(3);
  expect(model.results().join()).not.toContain("temperature");
});

test("a server's error is one line, without the key", async () => {
  const { model, chat } = await setUp({}, [{ error: { status: 401, message: `Incorrect key ${KEY}` } }]);
  expect(await chat([])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^toolsig: .*401 Incorrect key \[key\]\n$/),
  });
  expect(model.requests[0]).not.toHaveProperty("tools");
});

test.each([
  ["[[provider]\n", "Invalid TOML"],
  ['[provider]\nname = "a"', "under [[provider]]"],
  ['[[provider]]\nname = "a"', '"a" needs a command'],
  [provider("a", "b", [], 'safe = "false"'), 'safe in [[provider]] "a" must be true or false'],
])("a faulty configuration is refused: %j", async (config, message) => {
  const { model, chat } = await setUp({ "f.toml": config }, [{}]);
  expect(await chat(["--config", "f.toml"])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(model.requests).toEqual([]);
});

test("with --search, the model finds a tool and calls it", async () => {
  const { model, chat } = await setUp({}, [
    { calls: [["search_tools", '{"query":"weather"}']] },
    { calls: [["call_tool", '{"name":"getWeather","arguments":{"location":"Oslo"}}']] },
    { text: [ANSWER] },
  ]);
  expect(await chat(["tools.ts", "--search"])).toMatchObject({ status: 0, stdout: `${ANSWER}\n` });
  const { tools, messages } = model.requests[2];
  expect(tools.map((each) => each.function.name)).toEqual(["search_tools", "call_tool"]);
  expect([messages[2].content, messages[4].content]).toEqual([
    expect.stringContaining("getWeather(args"),
    expect.stringContaining("Oslo"),
  ]);
});

test("with --paged, the model gets a preview of a large result, and read_result", async () => {
  const tools = 'import { tool } from "toolsig";\nexport const dump = tool(() => "a line\\n".repeat(9000));';
  const { model, chat } = await setUp({ "dump.ts": tools }, exchange("dump").with(0, { calls: [["dump", "{}"]] }));
  expect(await chat(["dump.ts", "--paged"])).toMatchObject({ status: 0, stdout: `${ANSWER}\n` });
  const { tools: shown, messages } = model.requests[1];
  expect(shown.map((each) => each.function.name)).toEqual(["dump", "read_result"]);
  expect(messages[2].content).toMatch(/^\[Preview\. It has 63000 characters.*res_/);
});

test("reasoning goes back to the server, and a call with no name does not prolong the chat", async () => {
  const [calling, answering] = exchange("getWeather");
  const { model, chat } = await setUp({}, [
    { ...calling, more: { reasoning_content: "Look it up." } },
    { ...answering, more: { function_call: { name: "", arguments: "" } } },
  ]);
  expect(await chat(["tools.ts"])).toMatchObject({ status: 0, stdout: `${ANSWER}\n` });
  expect(model.requests).toHaveLength(2);
  expect(model.requests[1].messages[1].reasoning_content).toBe("Look it up.");
});
