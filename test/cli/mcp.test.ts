import { once } from "node:events";
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, createProject, createQuickProject, NATIVE, WEATHER } from "./support.js";

const SDK = Object.fromEntries(
  ["server", "node"].map((name) => [`@modelcontextprotocol/${name}`, `node_modules/@modelcontextprotocol/${name}`]),
);
const TOOLS = `${WEATHER}
process.stdout.write("{ loading");
setInterval(() => {}, 1000);
export const noisy = tool(() => (console.log('{"jsonrpc":"2.0"}'), process.stdout.write("{ half"), "done"));
export const leak = tool(() => { throw new Error("postgres://secret"); });
/** @destructive */
export const wipe = tool(() => "wiped");
export const stray = tool(() => {
  void Promise.reject(new Error("floating"));
  setTimeout(() => { throw new Error("late"); });
});
`;
const createServerProject = () => createQuickProject({ "tools.ts": TOOLS }, { ...NATIVE, ...SDK });

async function serveHttp(project, ...flags: string[]) {
  const { seen } = project.start(["mcp", "tools.ts", "--http", "0", ...flags]);
  await vi.waitFor(() => expect(seen.stderr).toMatch(/serving http:\/\/127\.0\.0\.1:\d+\/mcp\n/), 60_000);
  return { seen, url: new URL(/http:\S+/.exec(seen.stderr)?.[0] ?? "") };
}

async function connect(transport, options?: object) {
  const client = new Client({ name: "test", version: "1" }, options);
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);
  onTestFinished(() => client.close());
  return { client, errors, call: (name: string, args = {}) => client.callTool({ name, arguments: args }) };
}

test("serves over stdio, where no log can corrupt the protocol and no exception reaches the client", async () => {
  const { root } = createServerProject();
  const { client, errors, call } = await connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, "mcp", "tools.ts"],
      cwd: root,
      stderr: "ignore",
    }),
  );
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "getWeather",
    "leak",
    "noisy",
    "stray",
    "wipe",
  ]);
  expect(await call("noisy")).toMatchObject({ content: [{ text: "done" }] });
  expect(await call("getWeather", { location: 5 })).toMatchObject({ isError: true });
  expect(await call("wipe")).toMatchObject({ isError: true });
  expect(JSON.stringify(await call("leak"))).toMatch(/^(?!.*secret).*"isError":true/);
  expect(errors).toEqual([]);
});

test("ends with its input", () => {
  expect(createServerProject().toolsig(["mcp", "tools.ts"])).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "{ loading",
  });
});

test("serves on loopback, and refuses other hosts and origins", async () => {
  const project = createServerProject();
  const { url } = await serveHttp(project, "--yes");
  const { call } = await connect(new StreamableHTTPClientTransport(url));
  expect(await call("wipe")).toMatchObject({ content: [{ text: "wiped" }] });
  for (const headers of [{ host: "other.test" }, { origin: "https://other.test" }]) {
    const [response] = await once(request(url, { method: "POST", headers }).end("{}"), "response");
    expect(response.resume().statusCode).toBe(403);
  }
  const second = await project.start(["mcp", "tools.ts", "--http", url.port]).done;
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`cannot serve on port ${url.port}`) });
});

test("over HTTP, outlives a tool's stray errors, ignores named keys, and asks within a session", async () => {
  const { seen, url } = await serveHttp(createServerProject(), "--ignore-key", "traceId", "--ignore-key", "span");
  const transport = new StreamableHTTPClientTransport(url);
  const { client, call } = await connect(transport, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { approve: true } }));
  await call("stray");
  await vi.waitFor(() => expect(seen.stderr).toMatch(/not handled.*floating.*not handled.*late/s), 30_000);
  expect(await call("wipe", { traceId: "t", span: 1 })).toMatchObject({ content: [{ text: "wiped" }] });

  const list = (more: object) =>
    fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...more },
      body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}',
    });
  const session = { "mcp-session-id": transport.sessionId };
  await transport.terminateSession();
  expect((await list(session)).status).toBe(404);
  expect(await (await list({})).text()).toContain("getWeather");
});

test("--search lists two tools, and asks about the one that is really called", async () => {
  const { url } = await serveHttp(createServerProject(), "--search");
  const options = { capabilities: { elicitation: {} }, versionNegotiation: { mode: "auto" } };
  const { client, call } = await connect(new StreamableHTTPClientTransport(url), options);
  const elicit = vi.fn((_request) => ({ action: "accept", content: { approve: true } }) as const);
  client.setRequestHandler("elicitation/create", elicit);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["search_tools", "call_tool"]);
  expect(await call("call_tool", { name: "wipe" })).toMatchObject({ content: [{ text: "wiped" }] });
  expect(elicit.mock.calls.map(([{ params }]) => params.message)).toEqual([expect.stringContaining("wipe")]);
});

test("--paged works with --search, and a handle outlives its request and a reload", async () => {
  const source =
    'import { tool } from "toolsig";\nexport const dump = tool(() => "a line\\n".repeat(9000) + "the end");';
  const project = createProject({ "tools.ts": source }, { ...NATIVE, ...SDK });
  const { seen, url } = await serveHttp(project, "--paged", "--search", "--watch");
  const { client, call } = await connect(new StreamableHTTPClientTransport(url));
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "read_result",
    "search_tools",
    "call_tool",
  ]);
  const handle = /res_\w+/.exec((await call("call_tool", { name: "dump" })).content[0].text)?.[0];
  project.write({ "tools.ts": `${source}\n` });
  await vi.waitFor(() => expect(seen.stderr).toContain("reloaded"), 60_000);
  expect((await call("read_result", { handle, search: "end" })).content[0].text).toContain("line 9001");
});

test("--watch never serves a load during which a file was edited", async () => {
  const source = (version: string, effect = "") =>
    `import { tool } from "toolsig";\nimport * as fs from "node:fs";\n${effect}\nexport const ${version} = tool(() => 1);`;
  const project = createProject({ "tools.ts": source("first") }, { ...NATIVE, ...SDK });
  const { seen, url } = await serveHttp(project, "--watch");
  const { client } = await connect(new StreamableHTTPClientTransport(url));

  // This version replaces itself as it loads. The next one writes data, which is no edit.
  const third = source("third", 'fs.writeFileSync("data.json", "1"); console.log("third ran");');
  project.write({ "tools.ts": source("second", `fs.writeFileSync("tools.ts", ${JSON.stringify(third)});`) });
  await vi.waitFor(() => expect(seen.stderr).toContain("reloaded"), 60_000);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["third"]);
  expect(seen.stderr).toMatch(/mcp\nthird ran\ntoolsig: reloaded\n$/);
});

test.for([
  { over: "stdio", type: "module", mode: "legacy" },
  { over: "HTTP", type: "commonjs", mode: "legacy" },
  { over: "HTTP", type: "module", mode: "auto" },
])("--watch follows an imported file, and keeps the old tools on an error: %j", async ({ over, type, mode }) => {
  const helper = (parameter: string, reply: string) => ({
    "src/greet.ts": `export const greeting = (${parameter}) => "${reply}";`,
  });
  const tools =
    'import { tool } from "toolsig";\nimport { greeting } from "./src/greet.js";\nexport const greet = tool(greeting);';
  const project = createQuickProject(
    { "package.json": { type }, "tools.ts": tools, ...helper("", "hello") },
    { ...NATIVE, ...SDK },
  );
  const http = over === "HTTP" && (await serveHttp(project, "--watch"));
  const args = [BIN, "mcp", "tools.ts", "--watch"];
  const transport = http
    ? new StreamableHTTPClientTransport(http.url)
    : new StdioClientTransport({ command: process.execPath, args, cwd: project.root, stderr: "pipe" });
  const seen = http ? http.seen : { stderr: "" };
  transport.stderr?.on("data", (text) => (seen.stderr += text));
  const onChanged = vi.fn();
  const { call } = await connect(transport, { versionNegotiation: { mode }, listChanged: { tools: { onChanged } } });
  expect(await call("greet")).toMatchObject({ content: [{ text: "hello" }] });

  project.write(helper("name: symbol", "broken"));
  await vi.waitFor(() => expect(seen.stderr).toMatch(/keeping the old tools.*TS770/s), 60_000);
  expect(await call("greet")).toMatchObject({ content: [{ text: "hello" }] });

  project.write(helper("name: string", "hei"));
  await vi.waitFor(() => expect(onChanged.mock.lastCall?.[1][0].inputSchema.required).toEqual(["name"]), 60_000);
  expect(await call("greet", { name: "Ann" })).toMatchObject({ content: [{ text: "hei" }] });
});
