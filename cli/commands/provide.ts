import { type CallFlags, toUnattendedSettings } from "../call-flags.js";
import { answerCall, printSpec, type ToolLoader } from "../ellie/protocol.js";
import { loadTools } from "../load/load-tools.js";

export function provideTool(file: string, name: string, spec: "spec" | undefined, flags: CallFlags): Promise<void> {
  const load: ToolLoader = async () => ({ tools: await loadTools(file), name });
  return spec ? printSpec(load) : answerCall(load, toUnattendedSettings(flags));
}
