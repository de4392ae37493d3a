// Lays out a call's arguments as its function's parameters.
import { callerFrom } from "../call/caller.js";
import type { CallSettings } from "../call/types.js";
import type { ArgumentSource, CompiledTool } from "../compiled/format.js";
import type { PlainObject } from "../json/values.js";

const unlessEmpty = (object: object): object | undefined => (Object.keys(object).length > 0 ? object : undefined);

function argumentFrom(source: ArgumentSource, values: PlainObject, { context, caller, signal }: CallSettings): unknown {
  if (typeof source !== "string") {
    const keys = source.pick.filter((key) => Object.hasOwn(values, key));
    const picked = Object.fromEntries(keys.map((key) => [key, values[key]]));
    return source.optional ? unlessEmpty(picked) : picked;
  }
  if (source === "*" || source === "@input") return values;
  if (source === "*?") return unlessEmpty(values);
  if (source === "@signal") return signal ?? new AbortController().signal;
  if (source === "@signal?") return signal;
  if (source === "@caller") return callerFrom(caller);
  if (source === "@context" && !context)
    throw Object.assign(new TypeError("This tool needs the context option."), { code: "ERR_TOOLSIG_CONTEXT" });
  return source.startsWith("@context") ? context : values[source.replace("...", "")];
}

export function bind({ args: sources, schema }: CompiledTool, values: PlainObject, settings: CallSettings): unknown[] {
  if (!sources) return Object.keys(schema.parameters.properties).map((key) => values[key]);
  const list = sources.map((source) => argumentFrom(source, values, settings));
  const rest = String(sources.at(-1)).startsWith("...") && list.pop();
  return rest ? list.concat(rest) : list;
}
