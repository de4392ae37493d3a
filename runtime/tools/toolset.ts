import { bareName, portableName } from "../call/names.js";
import { invoke } from "../call/run.js";
import type { Call, CallSettings, Middleware, ToolCall } from "../call/types.js";
import { quote, unknownTool } from "../errors/messages.js";
import { isObject, type PlainObject } from "../json/values.js";
import { type Core, coreOf, type Entry, TOOLSET } from "./brands.js";
import { entriesOfMember } from "./members.js";
import { withMiddleware, withPrefix } from "./tool.js";
import type { ContextOf, Toolset, ToolsetMember, ToolsIn } from "./toolset-types.js";
import type { AnyTool } from "./types.js";

const NO_SETTINGS: CallSettings = {};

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
function indexByName(entries: Entry[]): Map<string, Core | undefined> {
  const named = new Map<string, Core>();
  const keyed = new Map<string, Core | undefined>();
  for (const { tool, key } of entries) {
    const core = coreOf(tool);
    // Tools that share a name share a portable name too.
    const portable = portableName(core.name);
    const rival = named.get(portable) ?? core;
    if (rival !== core)
      throw new Error(`The tools ${quote(rival.name)} and ${quote(core.name)} share the name ${quote(portable)}.`);
    named.set(portable, core).set(core.name, core);
    if (key && key !== core.name) keyed.set(key, keyed.has(key) && keyed.get(key) !== core ? undefined : core);
  }
  return keyed.size > 0 ? new Map([...keyed, ...named]) : named;
}

/** Replaces each tool once, though it may stand under several keys. */
function replacing(entries: Entry[], replace: (tool: AnyTool) => AnyTool): Entry[] {
  const replaced = new Map(entries.map(({ tool }) => [tool, replace(tool)]));
  return entries.map(({ tool, key }) => ({ tool: replaced.get(tool) as AnyTool, key }));
}

function passes(tool: AnyTool, test: (tool: AnyTool) => unknown): boolean {
  const { route, original } = coreOf(tool);
  // The tools behind `call_tool` or `run_code` would escape the test.
  if (route) throw new TypeError("Filter the tools before searchable() or codeMode().");
  const verdict = test(tool);
  // A promise is truthy, and would keep every tool.
  if (verdict instanceof Promise) throw new TypeError("filter() takes a test that is not async.");
  // `each !== refund` would keep the copy of `refund` that has middleware.
  if (original && !test(original) !== !verdict) throw new TypeError("use() copies tools. Filter first, or by name.");
  return !!verdict;
}

/** `depth` counts this set's own middleware, which is outside that of a nested set. `use` adds more between the two. */
function createToolset(entries: Entry[], depth: number): Toolset {
  const tools = [...new Set(entries.map(({ tool }) => tool))];
  const cores = indexByName(entries);
  const keeping = (test: (tool: AnyTool) => boolean): Toolset =>
    createToolset(
      entries.filter(({ tool }) => test(tool)),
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
    get: (name: string) => (cores.get(name) ?? cores.get(bareName(name)))?.tool,
    invoke(target: string | ToolCall, second?: unknown, third?: CallSettings): Promise<unknown> {
      try {
        const call = isObject(target) ? readCall(target) : { name: target, arguments: second };
        const settings = (isObject(target) ? (second as CallSettings | undefined) : third) ?? NO_SETTINGS;
        return Promise.resolve(invoke(set as Toolset, cores.get(call.name), call, settings));
      } catch (error) {
        return Promise.reject(error);
      }
    },
    pick(...names: string[]) {
      const missing = names.find((name) => !cores.get(name));
      if (missing !== undefined) throw new Error(unknownTool(missing, [...cores.keys()]).message);
      const picked = new Set(names.map((name) => cores.get(name)?.tool));
      return keeping((tool) => picked.has(tool));
    },
    filter: (test: (tool: AnyTool) => unknown) => keeping((tool) => passes(tool, test)),
    prefix: (text: string) =>
      createToolset(
        replacing(entries, (tool) => withPrefix(tool, text)).map(({ tool, key }) => ({ tool, key: key && text + key })),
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

/**
 * Gathers tools into an immutable set that lists and runs them. Tools that are given in an object keep their types.
 * @example await toolset({ getWeather, refund }).invoke("getWeather", '{"city":"Oslo"}')
 */
export function toolset<const Members extends readonly ToolsetMember[]>(
  ...members: Members
): Toolset<ContextOf<Members[number]>, ToolsIn<Members>> {
  return createToolset(entriesOfMember(members), 0) as never;
}
