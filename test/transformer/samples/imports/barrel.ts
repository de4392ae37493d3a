import { tool } from "toolsig";

export { tool as define } from "toolsig";
export const viaConstant = tool;
