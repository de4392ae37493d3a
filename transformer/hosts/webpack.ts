import { createWebpackPlugin, type WebpackPluginInstance } from "unplugin";
import { createPlugin } from "./plugin.js";

/**
 * The plugin for webpack.
 * @example export default { entry: "./src/main.ts", plugins: [toolsig()] }
 */
const toolsig: () => WebpackPluginInstance = createWebpackPlugin(() => createPlugin());
export default toolsig;
