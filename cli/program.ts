// The command line. Each command's code is loaded only when it runs.
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { isRecord } from "../runtime/json/values.js";
import { EXIT, messageOf } from "./process/errors.js";
import { FORMAT_NAMES } from "./schema/format-names.js";
import { version } from "./version.js";

const PAGED_HELP = "send a preview of each large result, and add read_result for the rest";
const FILE_HELP = "a TypeScript file that exports tools or toolsets";
const RUN_HELP = "run the file, for values that are known only then";

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };

function jsonObject(text: string): object {
  try {
    const value: unknown = JSON.parse(text);
    if (!isRecord(value)) throw new Error(`${text} is not one`);
    return value;
  } catch (error) {
    throw new InvalidArgumentError(`Expected a JSON object: ${messageOf(error)}`);
  }
}

const examplesText = (lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

function add(program: Command, name: string, description: string, examples: string[]): Command {
  return program.command(name).description(description).addHelpText("after", examplesText(examples));
}

const withCallFlags = (command: Command): Command =>
  command
    .option("-y, --yes", "approve every call that needs approval")
    .option("--context <json>", "the value of the tools' Context parameters", jsonObject);

function addProjectCommands(program: Command): void {
  add(program, "init", "set this project up for its TypeScript version and bundler", ["toolsig init"]).action(
    async () => (await import("./commands/init.js")).init(),
  );

  for (const [name, description] of [
    ["build", "compile a project and its tools, in place of tsc"],
    ["check", "report a project's type errors and tool errors, and write nothing"],
  ] as const) {
    add(program, name, description, [
      `toolsig ${name}`,
      `toolsig ${name} -p tsconfig.app.json --watch`,
      `toolsig ${name} -b server client`,
    ])
      .argument("[arguments...]", "the compiler's options, and with -b the projects")
      .option("-p, --project <path>", "a tsconfig.json or its folder (default: the nearest)")
      .option("-b, --build", "compile the referenced projects first")
      .option("-w, --watch", "compile again after each change")
      .addOption(new Option("-f, --force").hideHelp())
      .addOption(new Option("--verbose").hideHelp())
      .allowUnknownOption()
      .action(async (compilerArguments, flags) =>
        (await import("./commands/build.js")).build({ ...flags, compilerArguments, checkOnly: name === "check" }),
      );
  }

  add(program, "compile", "copy a source file with its tools compiled in, for a build that takes no plugin", [
    "toolsig compile src/tools.ts --out src/tools.compiled.ts",
    "toolsig compile src/main.ts --out src/main.compiled.ts --watch -- nest start --watch",
  ])
    .argument("<file>", "a TypeScript file that holds tools, or imports files that do")
    .argument("[command...]", "with --watch and after --, a command to run once the copy is there")
    .requiredOption("-o, --out <file>", "where the copy goes")
    .option("-w, --watch", "write it again after each change")
    .addOption(new Option("--check", "fail with a diff if the copy is out of date").conflicts("watch"))
    .action(async (file, command, flags) => (await import("./commands/compile.js")).writeCopies(file, command, flags));
}

function addSchemaCommands(program: Command): void {
  add(program, "list", "show a file's tools, their parameters and their cost in tokens", ["toolsig list tools.ts"])
    .argument("<file>", FILE_HELP)
    .option("--run", RUN_HELP)
    .action(async (file, options) => (await import("./commands/list.js")).list(file, options));

  add(program, "schema", "write a file's tool definitions, without running it", [
    "toolsig schema tools.ts --format anthropic",
    "toolsig schema tools.ts --strict --out web/tools.ts",
    "toolsig schema tools.ts --out tools.json --check",
    "toolsig schema --format contract --out contract.json",
  ])
    .argument("[file]", `${FILE_HELP}; without one, a contract covers the whole project`)
    .addOption(new Option("-f, --format <name>", "whose shape to write").choices(FORMAT_NAMES).default("openai"))
    .option("--strict", "write the provider's strict dialect")
    .option("-o, --out <file>", "save as JSON, or as a module if the name ends in .ts or .js")
    .option("--check", "fail with a diff if the saved file is out of date")
    .option("--run", RUN_HELP)
    .action(async (file, options) => (await import("./commands/schema.js")).writeSchemas(file, options));

  add(program, "diff", "compare two lists of tools, and fail if a change is breaking or less safe", [
    "toolsig diff contract.json",
    "toolsig diff tools-list.json src/server.ts --markdown",
  ])
    .argument("<old>", "a saved contract, an answer to tools/list, or a provider's tools array")
    .argument("[new]", "the same, or a source file (default: the project's contract)")
    .addOption(new Option("--json", "print the changes as JSON").conflicts("markdown"))
    .option("--markdown", "print them for a pull request")
    .option("--run", RUN_HELP)
    .action(async (old, current, options) => (await import("./commands/diff.js")).diff(old, current, options));
}

function addRunningCommands(program: Command): void {
  const call = add(program, "call", "check the arguments, run one tool and print its result as JSON", [
    `toolsig call tools.ts getWeather '{"location":"Boston"}'`,
    "toolsig call tools.ts getWeather < arguments.json",
    `toolsig call tools.ts "getWeather(location='Boston')"`,
  ])
    .argument("<file>", FILE_HELP)
    .argument("<name>", 'the tool, or a call string, or "-" for a call string on standard input')
    .argument("[args]", "a JSON object (default: standard input)");
  withCallFlags(call).action(async (file, name, args, flags) =>
    (await import("./commands/call.js")).call(file, name, args, flags),
  );

  const provide = add(program, "provide", "act as an ellie provider for one tool", [
    "toolsig provide tools.ts getWeather spec",
    `echo '{"location":"Boston"}' | toolsig provide tools.ts getWeather`,
  ])
    .argument("<file>", FILE_HELP)
    .argument("<name>", "the tool")
    .addArgument(new Argument("[spec]", "print its specification instead").choices(["spec"]));
  withCallFlags(provide).action(async (file, name, spec, flags) =>
    (await import("./commands/provide.js")).provideTool(file, name, spec, flags),
  );

  const mcp = add(program, "mcp", "serve a file's tools over the Model Context Protocol", [
    "toolsig mcp tools.ts",
    "toolsig mcp tools.ts --http 3000",
  ])
    .argument("<file>", FILE_HELP)
    .option("--http <port>", "serve at http://127.0.0.1:<port>/mcp instead of over stdio", wholeNumber(0, 65_535))
    .option("-w, --watch", "reload the tools when a source file is edited")
    .option("--search", "list only search_tools and call_tool, which reach the rest")
    .option("--paged", PAGED_HELP)
    .option(
      "--ignore-key <key>",
      "drop a key that the client adds to every call; may be repeated",
      (key, keys: string[] = []) => [...keys, key],
    );
  withCallFlags(mcp).action(async (file, flags) => (await import("./commands/mcp.js")).mcp(file, flags));

  const chat = add(program, "chat", "talk to a model that can call a file's tools and ellie's providers", [
    "echo 'What is the weather like in Boston?' | toolsig chat tools.ts",
    "toolsig chat --base-url http://localhost:11434/v1 --model qwen3 -v",
  ])
    .argument("[file]", FILE_HELP)
    .addOption(new Option("-m, --model <name>", "the model").env("OPENAI_MODEL").default("gpt-5.4-mini"))
    .addOption(new Option("--base-url <url>", "an OpenAI-compatible endpoint").env("OPENAI_BASE_URL"))
    .option("--system <text>", "a system message")
    .option("--config <file>", "a functions.toml (default: ellie's own)")
    .option("--max-steps <count>", "the most requests for one prompt", wholeNumber(1, 10_000), 10)
    .option("--timeout <seconds>", "the longest that a provider may run", wholeNumber(1, 86_400), 60)
    .option("--search", "show the model a search in place of the list of tools")
    .option("--paged", PAGED_HELP)
    .option("-v, --verbose", "log calls; twice, log payloads too", (_, count: number = 0) => count + 1);
  withCallFlags(chat).action(async (file, options) => (await import("./commands/chat.js")).chat(file, options));
}

export function createProgram(): Command {
  const program = new Command("toolsig")
    .description("Ordinary TypeScript functions as tools for language models.")
    .version(version())
    .enablePositionalOptions()
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.ok : EXIT.usage))
    .addHelpText("after", examplesText(["toolsig list tools.ts", "toolsig mcp tools.ts", "toolsig call --help"]));
  addProjectCommands(program);
  addSchemaCommands(program);
  addRunningCommands(program);
  return program;
}
