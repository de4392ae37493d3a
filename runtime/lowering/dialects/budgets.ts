// A provider refuses a whole request for one schema past its limits, so they are checked when an adapter is made.
import { listValues } from "../../errors/messages.js";
import type { LoweredTool } from "../types.js";

export const sumOf = <T>(items: T[], count: (item: T) => number): number =>
  items.reduce((total, item) => total + count(item), 0);

/** Throws if the tools together count for more than `limit`, naming those that count. */
export function checkBudget(
  provider: string,
  tools: LoweredTool[],
  limit: number,
  what: string,
  count: (tool: LoweredTool) => number = () => 1,
): void {
  const total = sumOf(tools, count);
  if (total <= limit) return;
  const names = listValues(tools.filter(count).map(({ tool }) => tool.schema.name));
  const remedy = what.includes("strict") ? "Set strict: false on what does not need it" : "Offer fewer at a time";
  throw new RangeError(`${provider} takes at most ${limit} ${what}, but there are ${total}, in ${names}. ${remedy}.`);
}
