// A real llama-server turns our definitions into a grammar, and a model that writes noise shows what that lets through.
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import type { ProviderOptions, Toolset } from "../../runtime/index.js";
import { LOGIT_BIAS } from "./servers/model.js";
import { freePort, startServer } from "./servers/start.js";
import { buildTools, DOCUMENTED } from "./servers/tools.js";

/** Each of these, sent as it is compiled, fails a request or gets a wrong grammar or none. */
const AWKWARD = [
  "/** @pattern ^\\d{5}(?:-\\d{4})?$ */ v: string",
  "/** @pattern ^[\\w.\\-]{1,9}?@x\\.?\\/é+$ */ v: string",
  "/** @pattern ^yes$|^no$ */ v: string",
  "/** @pattern [a-z]+ */ v: string",
  "/** @pattern ^[^@]+@[^@]+$ */ v: string",
  "/** @maxLength 5000 */ v: string",
  "/** @maxItems 1000 */ v: boolean[]",
  "/** @maxItems 1500 */ v: boolean[]",
  "/** @maximum 1e30 */ v: Int",
  "v: Uppercase<string>",
  "v: [string, boolean, ...Int[]][]",
  "v: { $ref: string }",
  'v: { "ids[]": string; größe: string; [key: string]: string }',
  "v: Other.Tree",
];
const PARAMETERS = [...DOCUMENTED, ...AWKWARD];

/** What no grammar enforces. Noise breaks these rules, and the call is then refused for that alone. */
const DESCRIBED = /ord_|URL|Uint8Array|Buffer|Record<number|Set<|Map<Int|Uppercase|\[a-z\]|\[\^@\]/;
/** The portable form only describes these too. */
const DESCRIBED_IF_PORTABLE = /@|Date|bigint|Mixed|Tree|\[number, /;
const SEEDS = [1, 2, 3, 4, 5];

const { toolsig, tools, project } = await buildTools(
  PARAMETERS,
  "namespace Other { export type Tree = { up: Tree | null } }",
);
const port = await freePort();
const flags = `--host 127.0.0.1 --port ${port} --jinja --threads 1 --parallel 1 --no-webui --offline`.split(" ");
const log = await startServer(
  [process.env.TOOLSIG_LLAMA_SERVER ?? "llama-server", "--model", project.path("model.gguf"), ...flags],
  `http://127.0.0.1:${port}/health`,
);
const client = new OpenAI({ baseURL: `http://127.0.0.1:${port}/v1`, apiKey: "dummy", maxRetries: 0 });
const question = { role: "user", content: "Go" } as const;

function ask(
  definitions: OpenAI.ChatCompletionTool[],
  request: Partial<OpenAI.ChatCompletionCreateParamsNonStreaming>,
) {
  const sampling = { temperature: 1, top_k: 0, top_p: 1, min_p: 0, logit_bias: LOGIT_BIAS as never, max_tokens: 1000 };
  const choice = { tools: definitions, tool_choice: "required", parallel_tool_calls: false } as const;
  return client.chat.completions.create({ model: "test", messages: [question], ...choice, ...sampling, ...request });
}

/** What the model is told, once for each seed. */
async function sample(set: Toolset, options: ProviderOptions, seeds = SEEDS): Promise<string[]> {
  const adapter = toolsig.forOpenAI(set, options);
  const answers: string[] = [];
  for (const seed of seeds)
    answers.push((await adapter.run(await ask(adapter.tools, { seed })))[0]?.content ?? "no call");
  return answers;
}

/** A grammar cannot stop a key from coming twice, a number from having too many digits, or JSON text from being noise. */
const isChance = (answer: string) => /two values|not used already|too many digits|complete JSON text/.test(answer);

test("the table of types was found", () => {
  expect(DOCUMENTED.length).toBeGreaterThan(30);
});

describe.for([{}, { strict: true }, { portable: true }])("with the options %j", (options) => {
  test.for(PARAMETERS.map((parameter, index) => ({ parameter, index })))("$parameter", async ({ parameter, index }) => {
    const answers = (await sample(toolsig.toolset(tools[index]), options)).filter((answer) => !isChance(answer));
    const isDescribed = DESCRIBED.test(parameter) || ("portable" in options && DESCRIBED_IF_PORTABLE.test(parameter));
    // Even where `v` is refused, the grammar must hold for the call and for `ok`.
    const expected = isDescribed ? /^ran$|^Error: Invalid arguments.*(\n- (v|and more)\b.*)+$/ : /^ran$/;
    expect(answers.length).toBeGreaterThan(0);
    for (const answer of answers) expect(answer).toMatch(expected);
  });

  test("all the tools go in one request, and its grammar holds", async () => {
    const answers = await sample(toolsig.toolset(tools), options);
    expect(answers).toContain("ran");
    expect(answers).not.toContain("no call");
    expect(log()).not.toContain("failed to parse grammar");
  });
});

test("two types of one name each get their own grammar", async () => {
  const trees = tools.filter((_, index) => /Tree$/.test(PARAMETERS[index]));
  expect(trees).toHaveLength(2);
  expect(new Set(await sample(toolsig.toolset(trees), {}, [...SEEDS, 6, 7, 8]))).toEqual(new Set(["ran"]));
});

test("Anthropic's definitions, which frameworks get too, suit the server's Messages API", async () => {
  const claude = toolsig.forAnthropic(toolsig.toolset(tools));
  const body = { messages: [question], tools: claude.tools, tool_choice: { type: "any" }, max_tokens: 1 };
  await client.post("/messages", { body });
  expect(log()).not.toContain("failed to parse grammar");
});

test("a conversation goes on after a call that was cut off", async () => {
  const gpt = toolsig.forOpenAI(toolsig.toolset(tools[PARAMETERS.indexOf("v: Date")]));
  const reply = await ask(gpt.tools, { seed: 1, max_tokens: 45 });
  const results = await gpt.run(reply);
  expect(results).toMatchObject([{ content: expect.stringContaining("cut off") }]);
  await expect(ask(gpt.tools, { messages: [question, reply.choices[0].message, ...results] })).rejects.toThrow("parse");
  const next = await ask(gpt.tools, { seed: 1, messages: [question, ...gpt.history(reply), ...results] });
  expect(await gpt.run(next)).toMatchObject([{ content: "ran" }]);
});
