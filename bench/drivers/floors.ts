// These check nothing, and show what no contestant can avoid.
import { type Driver, type PlainTool, plainDriver } from "./driver.js";

export const literalsAlone = (tools: Record<string, PlainTool<object>>): Driver =>
  plainDriver(
    tools,
    (schema) => schema,
    () => (args) => args,
  );

export const jsonParse = (): Driver => ({
  list: () => [],
  fromText: async (_, text) => JSON.parse(text),
  fromObject: async (_, args) => args,
});
