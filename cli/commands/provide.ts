import { type CallFlags, toUnattendedSettings } from "../call-flags.js";
import { answerCall, printSpec, type Target } from "../ellie/protocol.js";
import { loadTools } from "../load/load-tools.js";

export function provide(file: string, name: string, spec: "spec" | undefined, flags: CallFlags): Promise<void> {
  const target: Target = async () => ({ tools: await loadTools(file), name });
  return spec ? printSpec(target) : answerCall(target, toUnattendedSettings(flags));
}
