import type { ArgumentSource } from "../compiled/format.js";
import type { Form } from "../decode/arguments.js";
import type { SignalHolder } from "../tools/brands.js";
import { callerFrom } from "./caller.js";
import type { CallSettings } from "./types.js";

/** Lays out arguments, decoded in the form that `formFor` names, as the function's parameters. */
export type Binder = (values: unknown[], settings: CallSettings, cancel: SignalHolder | undefined) => unknown[];

type ArgumentReader = (...call: Parameters<Binder>) => unknown;

const isWholeObject = (source: ArgumentSource): boolean => source === "*" || source === "*?";

/** The form of the decoded arguments that the binder for these sources takes. */
export const formFor = (sources: ArgumentSource[] | undefined): Form =>
  sources?.some(isWholeObject) ? "declared" : "positional";

const unlessEmpty = (object: object): object | undefined => (Object.keys(object).length > 0 ? object : undefined);

function readerOf(source: ArgumentSource, keys: string[]): ArgumentReader {
  if (typeof source !== "string") {
    const picks = source.pick.map((key) => [key, keys.indexOf(key)] as const);
    return (values) => {
      const entries = picks
        .map(([key, index]) => [key, values[index]])
        .filter(([key, value]) => value !== undefined || (key as string) in {});
      return source.optional && entries.length === 0 ? undefined : Object.fromEntries(entries);
    };
  }
  if (isWholeObject(source)) return source === "*" ? (values) => values : unlessEmpty;
  if (source === "@signal") return (_values, _settings, cancel) => cancel?.signal ?? new AbortController().signal;
  if (source === "@signal?") return (_values, _settings, cancel) => cancel?.signal;
  if (source === "@caller") return (_values, { caller }) => callerFrom(caller);
  if (source.startsWith("@context")) {
    return (_values, { context }) => {
      if (source === "@context" && !context)
        throw Object.assign(new TypeError("This tool needs the context option."), { code: "ERR_TOOLSIG_CONTEXT" });
      return context;
    };
  }
  const index = keys.indexOf(source.replace("...", ""));
  return (values) => values[index];
}

export function prepareBinder(sources: ArgumentSource[] | undefined, keys: string[]): Binder {
  if (!sources) return (values) => values;
  if (sources.length === 1 && sources[0] === "*") return (values) => [values];
  const readers = sources.map((source) => readerOf(source, keys));
  const hasRest = String(sources.at(-1)).startsWith("...");
  return (values, settings, cancel) => {
    const args = readers.map((read) => read(values, settings, cancel));
    const rest = hasRest && args.pop();
    return rest ? args.concat(rest) : args;
  };
}
