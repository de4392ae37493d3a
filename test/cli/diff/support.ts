import { compareLists } from "../../../cli/diff/compare-lists.js";
import { parseToolList } from "../../../cli/diff/tool-list.js";

/** The changes between two lists, which are read as the command reads its files. */
export const changesBetween = (old, now) =>
  compareLists(parseToolList(JSON.stringify(old), "old"), parseToolList(JSON.stringify(now), "new")).changes;

export const object = (properties, required = [], more = {}) => ({ type: "object", properties, required, ...more });

export const changesOfArguments = (old, now) =>
  changesBetween([{ name: "t", inputSchema: old }], [{ name: "t", inputSchema: now }]);

export const brief = ({ severity, path, was, now }) => `${severity} ${path}: ${was} → ${now}`;
