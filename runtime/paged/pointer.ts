// JSON Pointers (RFC 6901), for `path` and `fields`.
import { describeValue } from "../errors/messages.js";
import { ToolError } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import { getOwn, isRecord } from "../json/values.js";
import { type Budget, fits, largest } from "./budget.js";
import { isContainer, keysOf, readData } from "./data.js";

/** A longer path is not worth its room in a note. */
export const LONGEST_PATH = 100;

/** Quotes a path or a field. A very long one is cut, since the message has a budget too. */
export const quote = (text: string): string => describeValue(text, 200);

export const stepTo = (key: string | number): string => `/${`${key}`.replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** Models often leave out the first slash. */
export const keysIn = (pointer: string): string[] =>
  (pointer ? pointer.replace(/^\//, "").split("/") : []).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

export function childOf(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
  return isRecord(value) ? (getOwn(value, key) as Json | undefined) : undefined;
}

/** An error that ends with as many of the right choices as fit. */
export function wrongChoice(problem: string, choices: string[], budget: Budget): ToolError {
  const write = (count: number): string =>
    `${problem} ${choices.slice(0, count).join(", ")}${count < choices.length ? ` and ${choices.length - count} more` : ""}`;
  return new ToolError(write(largest(choices.length, (count) => fits(write(count), budget))));
}

/** One part of a result, with the pointer to it. */
export interface Part {
  readonly path: string;
  readonly value: Json;
}

/** A path may lead on into a string that holds JSON. */
export function partAt(root: Json, pointer: string, budget: Budget): Part {
  let part: Part = { path: "", value: root };
  // Models write "/" for the whole, though it means the key "".
  for (const key of pointer === "/" && childOf(root, "") === undefined ? [] : keysIn(pointer)) {
    const parent = typeof part.value === "string" ? readData(part.value) : part.value;
    const value = childOf(parent, key);
    if (value === undefined) throw wrongPath(pointer, { path: part.path, value: parent }, budget);
    part = { path: part.path + stepTo(key), value };
  }
  return part;
}

function wrongPath(pointer: string, { path, value }: Part, budget: Budget): ToolError {
  const problem = `Nothing is at ${quote(pointer)}.`;
  const paths = !isContainer(value)
    ? []
    : Array.isArray(value)
      ? value.slice(0, 1).map(() => `${path}/0 to ${path}/${value.length - 1}`)
      : keysOf(value).map((key) => path + stepTo(key));
  return paths.length > 0
    ? wrongChoice(`${problem} The paths there are:`, paths, budget)
    : new ToolError(`${problem} The path ${quote(path)} has no parts.`);
}
