import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CACHE, type RunOptions, runNode } from "../harness/commands.js";
import { duration, times } from "../harness/figures.js";
import { startModel } from "../harness/model-server.js";
import { ENGINES, type Project, tsconfig } from "../harness/projects.js";
import { interleave } from "../harness/rounds.js";
import type { Suite } from "../harness/suite.js";
import { ENTRY } from "../hosts.js";
import { type Call, generateCalls } from "../model/calls.js";
import { generateTools } from "../model/tools.js";
import { TOOLS_PER_FILE } from "../sources/source.js";
import { TOOLSIG } from "../sources/toolsig.js";

/** Runs a subcommand, checks what it printed, and gives its time. */
type Subcommand = (project: Project) => Promise<number>;

function subcommands(bin: string, { name, text, expected }: Call, baseUrl: string): Record<string, Subcommand> {
  const command =
    (args: string[], printed = "", options?: RunOptions): Subcommand =>
    async (project) => {
      const { ms, stdout } = await runNode(project, [bin, ...args], options);
      const squeezed = (words: string): string => words.replace(/\s/g, "");
      assert(squeezed(stdout).includes(squeezed(printed)), `toolsig ${args[0]} printed ${stdout}`);
      return ms;
    };
  return {
    "--help": command(["--help"], "Usage"),
    init(project) {
      project.write({ "tsconfig.json": tsconfig() });
      return command(["init"])(project);
    },
    build: command(["build"]),
    check: command(["check"]),
    list: command(["list", ENTRY], name),
    schema: command(["schema", ENTRY], name),
    "schema --format contract": command(["schema", "--format", "contract"], name),
    diff(project) {
      project.write({ "none.json": "[]" });
      return command(["diff", "none.json"], name)(project);
    },
    call: command(["call", ENTRY, name, text], expected),
    provide: command(["provide", ENTRY, name], expected, { input: text }),
    "provide … spec": command(["provide", ENTRY, name, "spec"], name),
    async mcp({ root }) {
      const client = new Client({ name: "bench", version: "1.0.0" });
      const start = performance.now();
      try {
        await client.connect(
          new StdioClientTransport({ command: process.execPath, args: [bin, "mcp", ENTRY], cwd: root }),
        );
        const { structuredContent } = await client.callTool({ name, arguments: JSON.parse(text) });
        assert.deepEqual(structuredContent, JSON.parse(expected));
        return performance.now() - start;
      } finally {
        await client.close();
      }
    },
    chat: command(["chat", ENTRY, "--base-url", baseUrl, "--config", "functions.toml"], expected, {
      input: "Go ahead.",
      env: { OPENAI_API_KEY: "none" },
    }),
  };
}

export const commands: Suite = async ({ builder, quick, log }) => {
  const tools = generateTools(TOOLS_PER_FILE);
  const [call] = generateCalls(tools, 1);
  assert(call);
  const model = await startModel(call);
  const rows: string[][] = [];
  try {
    for (const [label, run] of Object.entries(subcommands(builder.sandbox.command, call, model.baseUrl))) {
      log(label);
      const [native, classic] = ENGINES.map((engine) => builder.sources(TOOLSIG, tools, engine));
      assert(native && classic);
      const firstRun = (project: Project) => (): Promise<number> => {
        project.write({ "functions.toml": "" });
        project.remove(CACHE);
        return run(project);
      };
      const first = await interleave(quick ? 1 : 3, { native: firstRun(native), classic: firstRun(classic) });
      const { again, empty } = await interleave(quick ? 1 : 5, {
        again: () => run(native),
        empty: async () => (await runNode(native, ["-e", ""])).ms,
      });
      rows.push([`\`toolsig ${label}\``, ...[first.native, first.classic, again].map(duration), times(again / empty)]);
    }
  } finally {
    model.close();
  }
  return {
    title: "The toolsig command",
    method:
      `The whole command, on a file of ${TOOLS_PER_FILE} tools. A first run has no cache, and a later one is on the ` +
      "native engine. `mcp` is timed until its answer to one call over stdio. `chat` makes one call for a stand-in " +
      "model on loopback.",
    tables: [[["Command", "First run, native", "First run, classic", "Later run", "Against empty `node`"], ...rows]],
  };
};
