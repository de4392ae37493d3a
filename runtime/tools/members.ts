import { quote } from "../errors/messages.js";
import { isObject, isPlain } from "../json/values.js";
import { type Entry, isTool, isToolset, TOOLSET } from "./brands.js";

/** The tools that a member of `toolset()` holds. */
export function entriesOfMember(member: unknown, key?: string): Entry[] {
  if (isTool(member)) return [{ tool: member, key }];
  const listed = (member as { [TOOLSET]?: unknown } | undefined)?.[TOOLSET];
  if (Array.isArray(listed)) return listed;
  if (isObject(member) && Symbol.iterator in member)
    return [...(member as Iterable<unknown>)].flatMap((each) => entriesOfMember(each));

  const values = isObject(member) ? Object.entries(member) : [];
  const holders = values.filter(([, each]) => isTool(each) || isToolset(each));
  const isEmpty = isObject(member) && isPlain(member) && !values.some(([, each]) => typeof each === "function");
  if (holders.length === 0 && !isEmpty) {
    throw new TypeError("toolset() was given something that holds no tool. Wrap each function in tool().");
  }
  const entries = holders.flatMap(([name, each]) => entriesOfMember(each, name));
  for (const { tool } of entries) {
    const { name } = tool.schema;
    const namesake = (member as Record<string, unknown>)[name];
    // The types would promise one tool for this name, and the other would run.
    if (isTool(namesake) && namesake.schema.name !== name) {
      throw new Error(`${quote(name)} is one tool's name and another's key. Change the key.`);
    }
  }
  // Bundlers and module systems order a module's exports differently, and prompt caches depend on the order.
  return entries.sort((a, b) => (a.tool.schema.name < b.tool.schema.name ? -1 : 1));
}
