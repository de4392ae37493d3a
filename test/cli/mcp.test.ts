import { once } from "node:events";
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, createProject, NATIVE, WEATHER } from "./support.js";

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
`;
const createServerProject = () => createProject({ "tools.ts": TOOLS }, { ...NATIVE, ...SDK });

async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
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
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["getWeather", "leak", "noisy", "wipe"]);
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
  const { seen } = project.start(["mcp", "tools.ts", "--http", "0", "--yes"]);
  await vi.waitFor(() => expect(seen.stderr).toMatch(/serving http:\/\/127\.0\.0\.1:\d+\/mcp\n/), 30_000);
  const url = new URL(/http:\S+/.exec(seen.stderr)?.[0] ?? "");
  const { call } = await connect(new StreamableHTTPClientTransport(url));
  expect(await call("wipe")).toMatchObject({ content: [{ text: "wiped" }] });
  for (const headers of [{ host: "other.test" }, { origin: "https://other.test" }]) {
    const [response] = await once(request(url, { method: "POST", headers }).end("{}"), "response");
    expect(response.resume().statusCode).toBe(403);
  }
  const second = await project.start(["mcp", "tools.ts", "--http", url.port]).done;
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`cannot serve on port ${url.port}`) });
});
