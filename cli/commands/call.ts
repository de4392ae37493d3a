import type { AnyTool } from "../../runtime/call/any-tool.js";
import { outcomeOf } from "../../runtime/call/mcp-results.js";
import { senderOf } from "../../runtime/call/report.js";
import type { CallSettings } from "../../runtime/call/types.js";
import { ToolError } from "../../runtime/errors/tool-error.js";
import type { Json } from "../../runtime/json/schema.js";
import { toJson } from "../../runtime/results/serialise.js";
import { coreOf } from "../../runtime/tools/brands.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { type CallFlags, toCallSettings } from "../call-flags.js";
import { loadTools } from "../load/load-tools.js";
import { CommandError, codeOf, EXIT, exitCodeOf, UsageError } from "../process/errors.js";
import { withOutput } from "../process/output.js";
import { readStandardInput } from "../process/text.js";

const STANDARD_INPUT = "-";

/** The value as a model would get it, but not shortened. */
function shown(value: unknown, tool: AnyTool | undefined, settings: CallSettings): Json {
  const core = coreOf(tool as AnyTool);
  const sender = senderOf(core.schema, settings);
  const outcome = outcomeOf(value, core.result, sender);
  if (!outcome.ok) throw outcome.error;
  return toJson(outcome.value, core.result, sender);
}

async function invokeCallString(tools: Toolset, text: string, settings: CallSettings): Promise<Json[]> {
  const { forGorilla } = await import("../../runtime/gorilla/index.js");
  // The calls run in order, so their reports are in step with their values.
  const called: (AnyTool | undefined)[] = [];
  const values = await forGorilla(tools).invoke(text === STANDARD_INPUT ? await readStandardInput() : text, {
    ...settings,
    concurrency: 1,
    onCall: ({ name }) => called.push(tools.get(name)),
  });
  if (values.length > 0) return values.map((value, index) => shown(value, called[index], settings));
  throw new CommandError("the text holds no call. One looks like: getWeather(location='Boston')", EXIT.refused);
}

async function runCalls(tools: Toolset, settings: CallSettings, name: string, args?: string): Promise<Json[]> {
  const isCallString = name === STANDARD_INPUT || (name.includes("(") && !tools.get(name));
  if (isCallString && args === undefined) return invokeCallString(tools, name, settings);
  const isPiped = args === STANDARD_INPUT || (args === undefined && tools.get(name) && !process.stdin.isTTY);
  const value = await tools.invoke(name, isPiped ? await readStandardInput() : (args ?? ""), settings);
  return [shown(value, tools.get(name), settings)];
}

function explainFailure(error: unknown, { context }: CallFlags): never {
  if (error instanceof ToolError) throw new CommandError(`${error.code}: ${error.message}`, exitCodeOf(error.code));
  if (context || codeOf(error) !== "ERR_TOOLSIG_CONTEXT") throw error;
  throw new UsageError("the tool has a Context parameter. Give its value with --context JSON.");
}

export function call(file: string, name: string, args: string | undefined, flags: CallFlags): Promise<void> {
  return withOutput(async (print) => {
    const results = await runCalls(await loadTools(file), toCallSettings(flags), name, args);
    for (const result of results) print(`${JSON.stringify(result, null, process.stdout.isTTY ? 2 : 0)}\n`);
  }).catch((error) => explainFailure(error, flags));
}
