// The protocol's official conformance suite, against each way to serve tools.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { addressOf, createMcpProject, fixture } from "./support.js";

const SUITE = fileURLToPath(new URL("node_modules/@modelcontextprotocol/conformance/dist/index.js", import.meta.url));

/** The others are about resources, prompts and transports, which are the SDK's job. */
const OURS = /^(tools-|logging-|elicitation-|json-schema-)/;

const REGISTER = ["--import", "toolsig/register", "server.ts"];

test.for([
  ["registerMcp on SDK 1", [...REGISTER, "1"]],
  ["registerMcp on SDK 2", [...REGISTER, "2"]],
  ["toolsig mcp --http", ["node_modules/toolsig/dist/cjs/cli/bin.js", "mcp", "tools.ts", "--http", "0"]],
] as const)("%s", async ([, args]) => {
  const node = process.env.TOOLSIG_NODE_22;
  if (!node) throw new Error("The suite needs Node 22. Set TOOLSIG_NODE_22 to its path, as .ci/run does.");
  const project = createMcpProject({ "tools.ts": fixture("tools.ts"), "server.ts": fixture("server.ts") });
  const url = await addressOf(project.startProgram(process.execPath, [...args]));
  await project.startProgram(node, [SUITE, "server", "--url", url, "--suite", "all", "--output-dir", "results"]).done;

  const scenarios = readdirSync(project.path("results")).filter((name) => OURS.test(name.replace("server-", "")));
  const checks = scenarios.flatMap((name) => JSON.parse(project.read(`results/${name}/checks.json`)));
  expect(checks.filter(({ status }) => status !== "SUCCESS")).toEqual([]);
  // The suite counts some calls that ended in an error as answered.
  expect(checks.filter(({ details }) => details?.result?.isError).map(({ id }) => id)).toEqual(["tools-call-error"]);
  expect(scenarios).toHaveLength(15);
});
