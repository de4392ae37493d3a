// A tool's hints, to and from the fields in which MCP lists them.
import type { ToolHints } from "../compiled/format.js";
import type { PlainObject } from "../json/values.js";

/** The protocol calls these annotations, and puts `Hint` after each name. */
const FLAGS = ["readOnly", "destructive", "idempotent", "openWorld"] as const;

export interface ListedHints {
  title?: string | undefined;
  icons?: object[] | undefined;
  _meta?: object | undefined;
  annotations?: object | undefined;
}

const defined = (entries: unknown[][]): PlainObject =>
  Object.fromEntries(entries.filter(([, value]) => value !== undefined));

export function listHints({ title, icons, _meta, ...flags }: ToolHints): ListedHints {
  const annotations = defined(FLAGS.map((flag) => [`${flag}Hint`, flags[flag]]));
  return { title, icons, _meta, annotations: Object.keys(annotations).length > 0 ? annotations : undefined };
}

export function hintsIn(listed: ListedHints): ToolHints {
  const annotations: PlainObject = { ...listed.annotations };
  const { title = annotations.title, icons, _meta } = listed;
  const flags = FLAGS.map((flag) => [flag, annotations[`${flag}Hint`]]);
  return defined([...flags, ...Object.entries({ title, icons, _meta })]);
}
