// What a real Ollama puts in the prompt, since it drops most keywords of a schema without a word.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { freePort, startServer } from "./servers/start.js";
import { buildTools, DOCUMENTED } from "./servers/tools.js";

const SEEN = {
  "/** @minimum 3 @maximum 14 */ v: Int": ["minimum: 3", "maximum: 14"],
  "/** @maxLength 40 */ v: string | null": ["maxLength: 40"],
  "/** @pattern ^[A-Z]{3}$ */ v: string": ["^[A-Z]{3}$"],
  "v: { at: Date }": ["date-time"],
  "v: Record<string, Int>": ["integer"],
  "v: [string, Int]": ["integer"],
  "v: Tree": ["#/$defs/Tree", "children"],
};

const { toolsig, tools, project } = await buildTools([...Object.keys(SEEN), ...DOCUMENTED]);
const host = `127.0.0.1:${await freePort()}`;
await startServer([process.env.TOOLSIG_OLLAMA ?? "ollama", "serve"], `http://${host}`, {
  HOME: project.root,
  OLLAMA_HOST: host,
  OLLAMA_MODELS: project.path("models"),
  OLLAMA_NO_CLOUD: "1",
  // Should it try to reach the internet all the same, it reaches only itself.
  HTTPS_PROXY: `http://${host}`,
});

async function post(path: string, body: object): Promise<string> {
  const response = await fetch(`http://${host}${path}`, {
    method: "POST",
    body: body instanceof Buffer ? body : JSON.stringify(body),
  });
  const text = await response.text();
  expect(response.ok, text).toBe(true);
  return text;
}

const model = readFileSync(project.path("model.gguf"));
const digest = `sha256:${createHash("sha256").update(model).digest("hex")}`;
await post(`/api/blobs/${digest}`, model);
const template = "{{ range .Tools }}{{ json .Function }}{{ end }}{{ range .Messages }}{{ .Content }}{{ end }}";
await post("/api/create", { model: "test", files: { "model.gguf": digest }, template, stream: false });

async function promptFor(path: string, definitions: object[]): Promise<string> {
  const messages = [{ role: "user", content: "Go" }];
  const reply = await post(path, {
    model: "test",
    messages,
    tools: definitions,
    stream: false,
    _debug_render_only: true,
  });
  return JSON.parse(reply)._debug_info.rendered_template;
}

test("a schema that is sent as it is compiled loses its bounds", async () => {
  const prompt = await promptFor("/v1/chat/completions", [tools[0].openai]);
  expect(prompt).toContain("integer");
  expect(prompt).not.toContain("14");
});

test.for([
  ["forOpenAI", "/v1/chat/completions"],
  ["forOllama", "/api/chat"],
] as const)("the model sees every constraint through %s", async ([adapter, path]) => {
  for (const [index, words] of Object.values(SEEN).entries()) {
    const prompt = await promptFor(path, toolsig[adapter](toolsig.toolset(tools[index])).tools);
    for (const word of words) expect(prompt).toContain(word);
  }
  for (const options of [{}, { strict: true }, { portable: true }]) {
    const prompt = await promptFor(path, toolsig[adapter](toolsig.toolset(tools), options).tools);
    expect(prompt.match(/"name":"t\d+"/g)).toHaveLength(tools.length);
  }
});
