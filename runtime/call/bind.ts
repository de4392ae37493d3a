import type { ArgumentSource } from "../compiled.js";
import { getOwn, type PlainObject } from "../values.js";

const unlessEmpty = (object: PlainObject): PlainObject | undefined =>
  Object.keys(object).length > 0 ? object : undefined;

/** Lays decoded arguments out as the function's parameters. */
export function bindArguments(
  sources: ArgumentSource[],
  values: PlainObject,
  context: unknown,
  signal: AbortSignal | undefined,
): unknown[] {
  const args: unknown[] = [];
  for (const source of sources) {
    if (typeof source !== "string") {
      const picked = Object.fromEntries(Object.entries(values).filter(([key]) => source.pick.includes(key)));
      args.push(source.optional ? unlessEmpty(picked) : picked);
    } else if (source === "*" || source === "*?") {
      args.push(source === "*" ? values : unlessEmpty(values));
    } else if (source === "@context" || source === "@context?") {
      if (source === "@context" && !context) throw new TypeError("This tool needs the context option.");
      args.push(context);
    } else if (source === "@signal") {
      args.push(signal ?? new AbortController().signal);
    } else if (source[0] === ".") {
      return args.concat(getOwn(values, source.slice(3)) ?? []);
    } else {
      args.push(getOwn(values, source));
    }
  }
  return args;
}
