import { createUnplugin, type RolldownPlugin } from "unplugin";
import { createPlugin } from "./bundlers/plugin.js";

/**
 * The plugin for Rolldown.
 * @example export default { input: "src/main.ts", plugins: [toolsig()] }
 */
const toolsig: () => RolldownPlugin = createUnplugin<undefined, false>(() => createPlugin()).rolldown;
export default toolsig;
