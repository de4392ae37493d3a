import type { ToolHints } from "../../../runtime/compiled/format.js";
import type { Doc, Tag } from "../../comments/parse.js";
import { firstLineTagged, isFlagHint } from "../../comments/tags.js";
import type { Callee } from "./body/callees.js";
import type { ToolSource } from "./tool.js";
import { isDestructive } from "./trail/layers.js";

interface Hints {
  hints: ToolHints | undefined;
  /** Whether the tool's own declarations say if it needs approval, and so answer for whatever its body calls. */
  statesApproval: boolean;
}

const hasDestructiveTag = ({ docs }: { docs: readonly Doc[] }): boolean =>
  docs.some(({ tags }) => tags.some(({ name }) => name === "destructive"));

/** The nearest tag decides, except that only the `tool()` statement can waive a declaration's `@destructive`. */
export function readHints(tags: readonly Tag[], { receiver, factory, trail }: ToolSource, callees: Callee[]): Hints {
  const hints: ToolHints = {};
  const title = firstLineTagged(tags, "title");
  if (title) hints.title = title;
  for (const { name, text } of tags.filter(isFlagHint)) {
    hints[name] ??= text !== "false";
    if (name === "destructive" && !hasDestructiveTag(receiver)) hints[name] ||= text !== "false";
  }
  // A base method's `@destructive false` says nothing of what an override calls.
  const own = [receiver, factory ?? [], trail.layers.filter(({ role }) => role !== "related")].flat();
  const statesApproval = hints.destructive === true || own.some(hasDestructiveTag);
  if (!statesApproval && callees.some((callee) => isDestructive(callee.trail))) hints.destructive = true;
  return { hints: Object.keys(hints).length > 0 ? hints : undefined, statesApproval };
}
