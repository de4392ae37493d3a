import { createRspackPlugin, type RspackPluginInstance } from "unplugin";
import { createPlugin } from "./plugin.js";

/**
 * The plugin for Rspack.
 * @example export default { entry: "./src/main.ts", plugins: [toolsig()] }
 */
const toolsig: () => RspackPluginInstance = createRspackPlugin(() => createPlugin());
export default toolsig;
