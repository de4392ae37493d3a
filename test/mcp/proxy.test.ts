// A client of `fromMcp` and `registerMcp` together, beside a client of the protocol's reference server itself.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioClientTransport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { fromMcp } from "../../runtime/index.js";
import { connectTo, INFO, serving } from "../frameworks/mcp-support.js";

const SERVER = fileURLToPath(
  new URL("node_modules/@modelcontextprotocol/server-everything/dist/index.js", import.meta.url),
);

/** Each toggle is called twice, so that it leaves no timer running. */
const CALLS: [name: string, args: Record<string, unknown>][] = [
  ["echo", { message: "Héllo" }],
  ["get-sum", { a: 1, b: 2.5 }],
  ["get-env", {}],
  ["get-tiny-image", {}],
  ["get-resource-links", {}],
  ["get-resource-reference", { resourceType: "Text", resourceId: 1 }],
  ["get-resource-reference", { resourceType: "Text", resourceId: 0 }],
  ["get-structured-content", { location: "Chicago" }],
  ["get-annotated-message", { messageType: "error" }],
  ["get-annotated-message", { messageType: "success", includeImage: true }],
  // Its default would fetch a file from the web.
  ["gzip-file-as-resource", { data: "data:text/plain,Hello", outputType: "resource" }],
  ["trigger-long-running-operation", { duration: 0.2, steps: 2 }],
  ...["toggle-simulated-logging", "toggle-subscriber-updates"].flatMap((name): typeof CALLS => [
    [name, {}],
    [name, {}],
  ]),
];

const withoutTimes = (result: unknown) => JSON.parse(JSON.stringify(result).replace(/\d+:\d\d:\d\d/g, "TIME"));

test.for([
  ["2", Client, StdioClientTransport],
  ["1", Client1, StdioClientTransport1],
] as const)("a proxy on a client of SDK %s lists and answers as the server does", async ([, AnyClient, Transport]) => {
  async function connect() {
    const client = new AnyClient(INFO);
    await client.connect(new Transport({ command: process.execPath, args: [SERVER], stderr: "ignore" }) as never);
    onTestFinished(() => client.close());
    return client;
  }
  const [direct, behind] = await Promise.all([connect(), connect()]);
  const proxy = await connectTo(serving(await fromMcp(behind), { approve: () => true, returns: true }));

  const { tools } = await direct.listTools();
  const withoutTasks = ({ execution: _execution, ...tool }) => tool;
  expect((await proxy.client.listTools()).tools).toEqual(tools.map(withoutTasks));
  expect(tools.map(({ name }) => name).filter((name) => !CALLS.some(([called]) => called === name))).toEqual([
    "simulate-research-query",
  ]);

  for (const [name, args] of CALLS)
    expect(withoutTimes(await proxy.call(name, args)), name).toEqual(
      withoutTimes(await direct.callTool({ name, arguments: args })),
    );

  const onprogress = vi.fn();
  await proxy.call("trigger-long-running-operation", { duration: 0.2, steps: 2 }, { onprogress });
  expect(onprogress).toHaveBeenCalledWith({ progress: 1, total: 2 });
  const hasty = await fromMcp(behind, { timeout: 20 });
  await expect(hasty.invoke("trigger-long-running-operation", { duration: 1, steps: 1 })).rejects.toMatchObject({
    code: "timeout",
  });
  expect(await proxy.call("simulate-research-query", { topic: "x" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("only as a task") }],
  });
});
