// A stored output may be older than its tool's return type. `toModel` can still read the parts that have not changed.
import { decodeInput } from "../../decode/arguments.js";
import { prepare } from "../../decode/prepare.js";
import { UNLIMITED } from "../../errors/limits.js";
import { type Path, ToolError } from "../../errors/tool-error.js";
import { mapNodes } from "../../json/schema-queries.js";
import { copyJson, isPlain, isRecord, type PlainObject } from "../../json/values.js";
import type { SentType } from "../../results/serialise.js";

const SETTINGS = { limits: { ...UNLIMITED, issues: Infinity }, unknownKeys: "drop" } as const;

/** The plain object that holds the value at a path, if there is one. */
function holderOf(root: unknown, path: Path): PlainObject | undefined {
  const holder = path.slice(0, -1).reduce((value, key) => Object(value)[key], root);
  return isRecord(holder) && isPlain(holder) && path.length > 0 ? holder : undefined;
}

/** Gives a stored output its dates, maps and codecs' classes again. A property that is missing, or does not fit, throws when it is read. */
export function revive(output: unknown, { returns = {}, returnNotes, codecList }: SentType): unknown {
  const read = (schema: typeof returns, json: unknown): unknown =>
    decodeInput(prepare(schema, returnNotes, codecList), json, false, SETTINGS).declared([]);
  try {
    return read(returns, output);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const fail = (): never => {
      throw error;
    };
    const paths = error.issues.map(({ path }) => path);
    const rest = copyJson(output);
    for (const path of paths) delete (holderOf(rest, path) ?? fail())[`${path.at(-1)}`];
    const stale = new Set(paths.map((path) => path.at(-1)));
    const loosened = mapNodes(returns, (node) => ({
      ...node,
      required: node.required?.filter((key) => !stale.has(key)) ?? [],
    }));
    const value = read(loosened, rest);
    for (const path of paths) Object.defineProperty(holderOf(value, path) ?? fail(), `${path.at(-1)}`, { get: fail });
    return value;
  }
}
