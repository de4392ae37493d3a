import type { RolldownPlugin } from "unplugin";
import { createPlugin } from "./bundlers/plugin.js";

/**
 * The plugin for Rolldown.
 * @example export default { input: "src/main.ts", plugins: [toolsig()] }
 */
export default function toolsig(): RolldownPlugin {
  return createPlugin() as RolldownPlugin;
}
