import { createWebpackPlugin, type WebpackPluginInstance } from "unplugin";
import { createWebpackLikePlugin } from "./bundlers/webpack-like.js";

/**
 * The plugin for webpack.
 * @example export default { entry: "./src/main.ts", plugins: [toolsig()] }
 */
const toolsig: () => WebpackPluginInstance = createWebpackPlugin(createWebpackLikePlugin);
export default toolsig;
