import type { AnyTool } from "../../runtime/call/any-tool.js";
import type { CallSettings } from "../../runtime/call/types.js";
import { isTool, isToolset } from "../../runtime/tools/brands.js";
import type { AnyToolset } from "../../runtime/tools/toolset-types.js";
import { exportedTools } from "../load/exported-tools.js";
import { reportFailure, UsageError } from "../process/errors.js";
import { answerCall, printSpec, type ToolLoader } from "./protocol.js";

/** A function that imports the tools' module keeps what that module logs as it loads from reaching the model too. */
export type Provided = AnyTool | AnyToolset | (() => Promise<object>);

/**
 * Makes this script an ellie provider, run as `script [NAME] [spec]`. NAME may be left out where there is one tool.
 * It takes over standard input, both output streams and the exit code.
 * @example await provide(getWeather);
 */
export async function provide(provided: Provided, options: CallSettings = {}): Promise<void> {
  const args = process.argv.slice(2);
  const isSpec = args.at(-1) === "spec";
  const [named] = isSpec ? args.slice(0, -1) : args;
  const load: ToolLoader = async () => {
    const exports = isTool(provided) || isToolset(provided) ? { provided } : await provided();
    const tools = exportedTools(exports, "the module");
    const name = named ?? (tools.schemas.length === 1 ? tools.schemas[0]?.name : undefined);
    if (name === undefined) throw new UsageError("there are several tools, so name one in the provider's args.");
    return { tools, name };
  };
  await (isSpec ? printSpec(load).catch(reportFailure) : answerCall(load, options));
}
