// What the decoder gives: one checked value, of which everyone gets a copy of their own in the form that they need.
import { resolveLimits } from "../errors/limits.js";
import { asUserCode, ToolError } from "../errors/tool-error.js";
import type { JsonObject } from "../json/schema.js";
import { isObject, isPlain, isRecord, type PlainObject, setOwn } from "../json/values.js";
import { refuse } from "./issues.js";
import { decode, MISFIT } from "./pass.js";
import type { Node, Pass } from "./types.js";

/** A part of the checked value that is more than its JSON: it has defaults to add, or becomes a date or the like. */
class Matched {
  constructor(
    readonly node: Node,
    readonly json: unknown,
  ) {}
}

export function matched(node: Node, json: unknown, pass: Pass): unknown {
  const part = node.revive || node.defaulted.length > 0 ? new Matched(node, json) : json;
  try {
    // Only trying it shows whether a codec takes a value, and nobody is to approve a call that cannot run.
    if (node.hasCodec) asUserCode(() => void copyAs("declared", part));
    return part;
  } catch (error) {
    const reason = error instanceof ToolError ? ` (${error.message})` : "";
    return refuse(`a valid value${reason}`, copyAs("written", part), pass);
  }
}

/** The top level of a checked part, as JSON. */
export const opened = (part: unknown): unknown => (part instanceof Matched ? part.json : part);

type Form = "written" | "shown" | "declared";

/** `fill` names the only properties of this part whose defaults are added. */
export function copyAs(form: Form, part: unknown, fill?: string[]): unknown {
  if (!isObject(part)) return part;
  if (Array.isArray(part)) return part.map((item) => copyAs(form, item));
  if (!(part instanceof Matched)) {
    // An `input` may give instances of any class, which cannot be copied safely.
    if (!isPlain(part)) return part;
    const copy = { ...part };
    for (const key in part) if (isObject(part[key]) && Object.hasOwn(part, key)) copy[key] = copyAs(form, part[key]);
    return copy;
  }
  const { node, json } = part;
  const copy = copyAs(form, json);
  if (form === "written") return copy;
  for (const { key, node: field, fallback } of isRecord(copy) ? node.defaulted : []) {
    if (Object.hasOwn(copy as object, key)) continue;
    // A hand-written schema may have a default that breaks it, which is then not supplied.
    const value =
      fill?.includes(key) === false ? MISFIT : decode(field, fallback, { limits: resolveLimits(), path: [] });
    if (value !== MISFIT) setOwn(copy as PlainObject, key, copyAs(form, value));
    // For a missing field named `constructor`, the function would read the inherited one.
    else if (form === "declared" && key in {}) setOwn(copy as PlainObject, key, undefined);
  }
  return form === "declared" && node.revive ? node.revive(copy as never) : copy;
}

export interface Decoded {
  /** The repaired JSON. */
  written(): JsonObject;
  /** The same with every default that is known. */
  shown(): JsonObject;
  /** The same with dates, enum members and so on. `fill` names the only root properties whose defaults are added. */
  declared(fill?: string[]): unknown;
  /** Runs the tool's `input` schema, which may refuse. Only then is there a declared form. */
  settle?(): Promise<void>;
}

export const decodedFrom = (root: unknown): Decoded => ({
  written: () => copyAs("written", root) as JsonObject,
  shown: () => copyAs("shown", root) as JsonObject,
  declared: (fill) => copyAs("declared", root, fill),
});
