import type { Toolset } from "toolsig";
import type { Driver } from "./driver.js";

export const toolsig = (tools: Toolset): Driver => ({
  list: () => tools.schemas,
  fromText: (name, text) => tools.invoke(name, text),
  fromObject: (name, args) => tools.invoke(name, args),
});
