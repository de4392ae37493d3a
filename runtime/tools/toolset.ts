import type { AnyTool } from "../call/any-tool.js";
import { runCall, sendAsItIs } from "../call/run.js";
import type { Call, CallSettings, Middleware, ToolCall } from "../call/types.js";
import { quote, unknownTool } from "../errors/messages.js";
import { isObject, type PlainObject } from "../json/values.js";
import { coreOf, type Entry, TOOLSET } from "./brands.js";
import { checkCall } from "./check-call.js";
import { entriesOfMember } from "./members.js";
import { bareName, portableName } from "./names.js";
import { withMiddleware, withPrefix } from "./tool.js";
import type { AnyToolset, ContextOf, Toolset, ToolsetMember, ToolsIn } from "./toolset-types.js";

function readCall(call: PlainObject): Call {
  const body = (call.function ?? call) as PlainObject;
  // Anthropic's, Gemini's and Llama's calls also have a name, and must not run as if they had no arguments.
  return {
    name: body.name,
    arguments: body.arguments ?? body.input ?? body.args ?? body.parameters,
    id: call.id,
  } as Call;
}

/** Each tool under its name, the portable form of that, and its key where that means no other tool. */
function indexByName(entries: Entry[]): Map<string, AnyTool | undefined> {
  const named = new Map<string, AnyTool>();
  const keyed = new Map<string, AnyTool | undefined>();
  for (const { tool, key } of entries) {
    const { name } = tool.schema;
    // Tools that share a name share a portable name too.
    const portable = portableName(name);
    const rival = named.get(portable) ?? tool;
    if (rival !== tool)
      throw new Error(`The tools ${quote(rival.schema.name)} and ${quote(name)} share the name ${quote(portable)}.`);
    named.set(portable, tool).set(name, tool);
    if (key && key !== name) keyed.set(key, keyed.has(key) && keyed.get(key) !== tool ? undefined : tool);
  }
  return new Map([...keyed, ...named]);
}

/** Replaces each tool once, though it may stand under several keys. */
function replacing(entries: Entry[], replace: (tool: AnyTool) => AnyTool): Entry[] {
  const replaced = new Map(entries.map(({ tool }) => [tool, replace(tool)]));
  return entries.map(({ tool, key }) => ({ tool: replaced.get(tool) as AnyTool, key }));
}

function passes(tool: AnyTool, test: (tool: AnyTool) => unknown): boolean {
  const { hidesTools, original } = coreOf(tool);
  // The tools behind `call_tool` or `run_code` would escape the test.
  if (hidesTools) throw new TypeError("Filter the tools before searchable() or codeMode().");
  const verdict = test(tool);
  // A promise is truthy, and would keep every tool.
  if (verdict instanceof Promise) throw new TypeError("filter() takes a test that is not async.");
  // `each !== refund` would keep the copy of `refund` that has middleware.
  if (original && !test(original) !== !verdict)
    throw new TypeError("These tools are copies. Filter first, or by name.");
  return !!verdict;
}

/** `depth` counts this set's own middleware, which is outside that of a nested set. `use` adds more between the two. */
function createToolset(entries: Entry[], depth: number): Toolset {
  const tools = [...new Set(entries.map(({ tool }) => tool))];
  const byName = indexByName(entries);
  const keeping = (test: (tool: AnyTool) => boolean): Toolset =>
    createToolset(
      entries.filter(({ tool }) => coreOf(tool).isPinned || test(tool)),
      depth,
    );

  const set = {
    [TOOLSET]: entries,
    [Symbol.iterator]: () => tools.values(),
    get schemas() {
      return tools.map((tool) => tool.schema);
    },
    get openai() {
      return tools.map((tool) => tool.openai);
    },
    get gorilla() {
      return tools.map((tool) => tool.gorilla);
    },
    get: (name: string) => byName.get(name) ?? byName.get(bareName(name)),
    invoke(target: string | ToolCall, second?: unknown, third?: CallSettings): Promise<unknown> {
      const call = isObject(target) ? readCall(target) : { name: target, arguments: second };
      const settings = (isObject(target) ? (second as CallSettings | undefined) : third) ?? {};
      return runCall(checkCall(set, call, settings), settings, sendAsItIs);
    },
    pick(...names: string[]) {
      const missing = names.find((name) => !byName.get(name));
      if (missing !== undefined) throw new Error(unknownTool(missing, [...byName.keys()]).message);
      const picked = new Set(names.map((name) => byName.get(name)));
      return keeping((tool) => picked.has(tool));
    },
    filter: (test: (tool: AnyTool) => unknown) => keeping((tool) => passes(tool, test)),
    prefix: (text: string) =>
      createToolset(
        replacing(entries, (tool) => (coreOf(tool).isPinned ? tool : withPrefix(tool, text))).map((entry) =>
          entry.key && !coreOf(entry.tool).isPinned ? { ...entry, key: text + entry.key } : entry,
        ),
        depth,
      ),
    use: (added: Middleware) =>
      createToolset(
        replacing(entries, (tool) => withMiddleware(tool, added, depth)),
        depth + 1,
      ),
  };
  return Object.freeze(set) as Toolset;
}

/** A set with another tool in place of each, under the same keys. */
export const mapTools = (tools: AnyToolset, replace: (tool: AnyTool) => AnyTool): AnyToolset =>
  createToolset(replacing(entriesOfMember(tools), replace), 0);

/**
 * Gathers tools into an immutable set that lists and runs them. Tools that are given in an object keep their types.
 * @example await toolset({ getWeather, refund }).invoke("getWeather", '{"city":"Oslo"}')
 */
export function toolset<const Members extends readonly ToolsetMember[]>(
  ...members: Members
): Toolset<ContextOf<Members[number]>, ToolsIn<Members>> {
  return createToolset(entriesOfMember(members), 0) as never;
}
