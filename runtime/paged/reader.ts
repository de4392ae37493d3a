// `read_result`, the tool that reads on from a preview.
import type { AnyTool } from "../call/any-tool.js";
import { perform } from "../call/perform.js";
import type { CallSettings } from "../call/types.js";
import { FORMAT_VERSION } from "../compiled/format.js";
import { Recent } from "../json/recent.js";
import type { FunctionSchema, Json } from "../json/schema.js";
import { isRecord } from "../json/values.js";
import { unreachable } from "../search/gateway.js";
import { createCore } from "../tools/core.js";
import { toolFrom } from "../tools/tool.js";
import { type Budget, budgetOf, fits, partOf } from "./budget.js";
import { readData } from "./data.js";
import { checkColumns, hasFields, pickFields } from "./fields.js";
import { expired, hashIn } from "./handle.js";
import { type PageRequest, pageOf } from "./pages.js";
import { type Part, partAt, stepTo } from "./pointer.js";
import { findMatches, pageOfMatches } from "./search.js";
import type { Shelf } from "./store.js";

const SCHEMA: FunctionSchema = {
  name: "read_result",
  description:
    "Reads more of a large result of which you got a preview. A search or a few fields cost less than paging.",
  parameters: {
    type: "object",
    properties: {
      handle: { type: "string" },
      path: { type: "string", description: "A JSON Pointer to one part, such as /items/3" },
      fields: { type: "array", items: { type: "string" }, description: "Columns to keep, such as id or user/name" },
      search: { type: "string", description: "Keeps the rows or lines that hold this text" },
      offset: { type: "integer", minimum: 0, description: "How many rows, matches or characters of text to skip" },
    },
    required: ["handle"],
  },
};

/** The arguments of `read_result`. */
export interface ReadArguments {
  handle: string;
  path?: string;
  fields?: string[];
  search?: string;
  offset?: number;
}

/** The results that were last read stay parsed, up to this many characters, so that a page takes no longer for a large one. */
const MOST_PARSED = 4_000_000;

/** In `{ total, items: [ … ] }`, a model that asks for columns or an offset means those of `items`. */
function mainPart(part: Part, budget: Budget): Part {
  if (!isRecord(part.value)) return part;
  const large = Object.entries(part.value).filter(([, member]) => !fits(JSON.stringify(member), budget));
  const [key, value] = large[0] ?? [];
  return large.length === 1
    ? mainPart({ path: part.path + stepTo(key as string), value: value as Json }, budget)
    : part;
}

/** What a call selects, before its offset is applied. */
interface Selection extends Pick<PageRequest, "pick"> {
  part: Part;
  matches?: string[];
}

function select(root: Json, { path, fields = [], search, offset }: ReadArguments, budget: Budget): Selection {
  const named = partAt(root, path ?? "", budget);
  const pick = (row: Json): Json => pickFields(row, fields);
  if (fields.length === 0)
    return { part: path === undefined && offset && !search ? mainPart(named, budget) : named, pick: undefined };
  if (hasFields(named.value, fields)) return { part: { ...named, value: pick(named.value) }, pick: undefined };
  const part = mainPart(named, budget);
  checkColumns(part, fields, budget);
  return { part, pick };
}

export function readerOf(shelf: Shelf, tokens: number): AnyTool {
  const parsed = new Recent<Json>(MOST_PARSED);
  /** The next call usually differs only in its offset. */
  let last: (Selection & { query: string }) | undefined;

  async function read(args: ReadArguments, { context, limits }: CallSettings): Promise<string> {
    const { handle, path, fields, search, offset = 0 } = args;
    const hash = hashIn(handle);
    // The store is asked each time, since only it knows who may read a result, and for how long.
    const text = await shelf.take(hash, context);
    if (text === undefined) throw expired(handle);
    const root = parsed.get(hash) ?? readData(text);
    parsed.set(hash, root, text.length);

    const budget = partOf(budgetOf(tokens, limits));
    const query = JSON.stringify([hash, path, fields, search, budget, !search && offset > 0]);
    if (last?.query !== query) last = { ...select(root, args, budget), query };
    const { part, pick } = last;
    const nextPath = part.path || (isRecord(root) && !search) ? part.path : undefined;
    const request = { offset, budget, nextPath, pick };
    if (!search) return pageOf(part, request);
    last.matches ??= findMatches(part, search, request);
    return pageOfMatches(last.matches, request);
  }

  const data = { v: FORMAT_VERSION, schema: SCHEMA, hints: { readOnly: true } } as const;
  return toolFrom(unreachable, {
    ...createCore(unreachable, data, { needsApproval: false }),
    isPinned: true,
    perform: (call, settings) =>
      perform(call, settings, (running) => read(call.args.written() as unknown as ReadArguments, running)),
  });
}
