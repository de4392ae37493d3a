import type { Entry } from "../contract/entry.js";
import type { Change } from "./verdicts.js";

/** One version of a tool, with what its kind of list is able to say. Only what both sides can say is compared. */
export interface Side {
  entry: Entry;
  /** It has the tool's guards, and its objects are closed. */
  isContract: boolean;
  /** It is from a provider's `tools` array, which has no hints and no results. */
  isProvider: boolean;
}

/** A change within a tool. */
export type Finding = Omit<Change, "tool">;
