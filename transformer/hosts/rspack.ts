import { createRspackPlugin, type RspackPluginInstance } from "unplugin";
import { createWebpackLikePlugin } from "./bundlers/webpack-like.js";

/**
 * The plugin for Rspack.
 * @example export default { entry: "./src/main.ts", plugins: [toolsig()] }
 */
const toolsig: () => RspackPluginInstance = createRspackPlugin(createWebpackLikePlugin);
export default toolsig;
