import { resultToJson } from "../../runtime/results/json.js";
import { ToolError } from "../../runtime/tool-error.js";
import type { CallReport, CallSettings, Toolset } from "../../runtime/types.js";
import { type CallFlags, toCallSettings } from "../call-flags.js";
import { loadTools } from "../load/load-tools.js";
import { CommandError, codeOf, EXIT, exitCodeOf } from "../process/errors.js";
import { exitAfter, reserveOutput } from "../process/output.js";
import { readStandardInput } from "../process/text.js";

const STANDARD_INPUT = "-";

async function invokeCallString(tools: Toolset, text: string, settings: CallSettings): Promise<unknown[]> {
  const { forGorilla } = await import("../../runtime/gorilla/index.js");
  const values = await forGorilla(tools).invoke(text, settings);
  if (values.length > 0) return values;
  throw new CommandError("the text holds no call. One looks like: getWeather(location='Boston')", EXIT.refused);
}

async function invoke(
  tools: Toolset,
  name: string,
  args: string | undefined,
  settings: CallSettings,
): Promise<unknown[]> {
  if (args === undefined && name === STANDARD_INPUT)
    return invokeCallString(tools, await readStandardInput(), settings);
  if (args === undefined && name.includes("(") && !tools.get(name)) return invokeCallString(tools, name, settings);
  const isPiped = args === STANDARD_INPUT || (args === undefined && tools.get(name) && !process.stdin.isTTY);
  return [await tools.invoke(name, isPiped ? await readStandardInput() : (args ?? ""), settings)];
}

export async function call(file: string, name: string, args: string | undefined, flags: CallFlags): Promise<void> {
  const print = reserveOutput("stderr");
  try {
    const tools = await loadTools(file);
    // The text may hold calls to several tools, which run in order.
    const called: string[] = [];
    const onCall = (report: CallReport): unknown => called.push(report.name);
    const values = await invoke(tools, name, args, { ...toCallSettings(flags), onCall });
    for (const [index, value] of values.entries()) {
      const result = resultToJson(value, tools.get(called[index] ?? name));
      print(`${JSON.stringify(result, null, process.stdout.isTTY ? 2 : 0)}\n`);
    }
  } catch (error) {
    if (error instanceof ToolError) throw new CommandError(`${error.code}: ${error.message}`, exitCodeOf(error.code));
    if (!flags.context && codeOf(error) === "ERR_TOOLSIG_CONTEXT") {
      throw new CommandError("the tool has a Context parameter. Give its value with --context JSON.", EXIT.usage);
    }
    throw error;
  } finally {
    exitAfter(print);
  }
}
