import { createTransformPlugin, type TransformPlugin } from "./rollup-transform.js";

/**
 * The plugin for Rolldown and tsdown.
 * @example export default { input: "src/main.ts", plugins: [toolsig()] }
 */
export default function toolsig(): TransformPlugin {
  return createTransformPlugin();
}
