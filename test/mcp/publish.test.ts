// The recipe in docs/mcp.md, up to the point of publishing.
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test } from "vitest";
import { createProject } from "../cli/support.js";
import { ROOT } from "../support/consumer.js";
import { createMcpProject } from "./support.js";

const OFFLINE = ["--offline", "--no-update-notifier"];

test("the example packs into one small file, which npx starts with nothing else installed", async () => {
  const author = createMcpProject({});
  cpSync(join(ROOT, "examples/mcp-server"), author.root, { recursive: true });
  expect(await author.startProgram("npm", ["pack", "--silent", ...OFFLINE]).done).toMatchObject({ status: 0 });
  const tarball = author.path(readdirSync(author.root).find((name) => name.endsWith(".tgz")));
  expect(statSync(tarball).size).toBeLessThan(250_000);

  const user = createProject({}, {});
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: { value: "text" } }));
  const args = ["--yes", ...OFFLINE, `file:${tarball}`];
  await client.connect(new StdioClientTransport({ command: "npx", args, cwd: user.root, env: user.env }));
  onTestFinished(() => client.close());
  await client.callTool({ name: "addNote", arguments: { text: "Milk" } });
  expect((await client.callTool({ name: "exportNotes" })).content[1]).toMatchObject({ resource: { text: "Milk" } });
  expect((await client.readResource({ uri: "notes://all" })).contents).toMatchObject([{ text: "Milk" }]);
  expect(JSON.stringify(await client.getPrompt({ name: "review" }))).toContain("Milk");
});

test("the example's build takes an entry that has a shebang and imports CommonJS", () => {
  const author = createMcpProject({});
  cpSync(join(ROOT, "examples/mcp-server"), author.root, { recursive: true });
  author.write({
    "main.ts": '#!/usr/bin/env node\nimport name from "./old.cjs";\nconsole.log(name);',
    "old.cjs": 'module.exports = require("node:path").basename("a/b");',
  });
  expect([author.node(["build.js"]).output, author.node(["dist/main.js"]).output]).toEqual(["", "b\n"]);
  expect(author.read("dist/main.js")).toMatch(/^#!/);
});
