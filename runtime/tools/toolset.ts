import { invoke } from "../call/run.js";
import { quote } from "../errors/messages.js";
import { isObject, isPlain, type PlainObject } from "../json/values.js";
import { type Core, coreOf, isTool, isToolset, TOOLSET } from "./brands.js";
import { bareName, portableName } from "./names.js";
import type { AnyTool, Call, CallSettings, ContextOf, ToolCall, Toolset, ToolsetMember } from "./types.js";

const NO_SETTINGS: CallSettings = {};

function toolsOf(member: unknown): AnyTool[] {
  if (isTool(member)) return [member];
  if (isObject(member) && Symbol.iterator in member) return [...(member as Iterable<unknown>)].flatMap(toolsOf);
  const values = isObject(member) ? Object.values(member) : [];
  const holders = values.filter((each) => isTool(each) || isToolset(each));
  const isEmpty = isObject(member) && isPlain(member) && !values.some((each) => typeof each === "function");
  if (holders.length === 0 && !isEmpty) {
    throw new TypeError("toolset() was given something that holds no tool. Wrap each function in tool().");
  }
  // Bundlers and module systems order a module's exports differently, and prompt caches depend on the order.
  return holders.flatMap(toolsOf).sort((a, b) => (a.schema.name < b.schema.name ? -1 : 1));
}

function readCall(call: PlainObject): Call {
  const body = (call.function ?? call) as PlainObject;
  // Anthropic's, Gemini's and Llama's calls also have a name, and must not run as if they had no arguments.
  return {
    name: body.name,
    arguments: body.arguments ?? body.input ?? body.args ?? body.parameters,
    id: call.id,
  } as Call;
}

/**
 * Gathers tools into an immutable set that lists and runs them.
 * @example await toolset(getWeather, billingTools).invoke("getWeather", '{"city":"Oslo"}')
 */
export function toolset<const Members extends readonly ToolsetMember[]>(
  ...members: Members
): Toolset<ContextOf<Members[number]>> {
  const tools = [...new Set(toolsOf(members))];
  const cores = new Map<string, Core>();
  for (const core of tools.map(coreOf)) {
    // Tools that share a name share a portable name too.
    const portable = portableName(core.name);
    const rival = cores.get(portable);
    if (rival) {
      throw new Error(`The tools ${quote(rival.name)} and ${quote(core.name)} share the name ${quote(portable)}.`);
    }
    cores.set(portable, core).set(core.name, core);
  }

  const set: Toolset & { [TOOLSET]: true } = {
    [TOOLSET]: true,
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
    get: (name) => (cores.get(name) ?? cores.get(bareName(name)))?.tool,
    invoke(target: string | ToolCall, second?: unknown, third?: CallSettings): Promise<unknown> {
      try {
        const call = isObject(target) ? readCall(target) : { name: target, arguments: second };
        const settings = (isObject(target) ? (second as CallSettings | undefined) : third) ?? NO_SETTINGS;
        return Promise.resolve(invoke(set, cores.get(call.name), call, settings));
      } catch (error) {
        return Promise.reject(error);
      }
    },
  };
  return Object.freeze(set);
}
