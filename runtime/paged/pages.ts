// One page of a stored result. Nothing in it is shortened or rewritten, so all the pages together are the whole value.
import { ToolError } from "../errors/tool-error.js";
import type { Json } from "../json/schema.js";
import { type Budget, fits, largest, leftAfter, shareOf } from "./budget.js";
import { type Container, countOf, entryAt, isContainer, unitOf } from "./data.js";
import { LONGEST_PATH, type Part, stepTo } from "./pointer.js";
import { boundaryAt, linesFrom } from "./text.js";

export interface PageRequest {
  readonly offset: number;
  readonly budget: Budget;
  /** The path to go on with, unless leaving it out means the same. */
  readonly nextPath: string | undefined;
  /** Keeps the fields that were asked for. */
  readonly pick: ((row: Json) => Json) | undefined;
}

/** Says which of `total` things a page has, and how to get the next. */
export function noteOf(unit: string, end: number, total: number, { offset, nextPath }: PageRequest): string {
  const path = nextPath === undefined || nextPath.length > LONGEST_PATH ? "" : `"path":${JSON.stringify(nextPath)},`;
  const next = end < total ? `For more, call again with ${path}"offset":${end}.` : "This is the end.";
  return `[${end - offset} of ${total} ${unit}${offset > 0 ? `, after the first ${offset}` : ""}. ${next}]`;
}

/** What a page has for its content, beside the longest note that it may need. */
export function roomFor(request: PageRequest): Budget {
  const many = 99_999_999;
  return leftAfter(noteOf("characters", many * 2, many * 3, { ...request, offset: many }), request.budget);
}

export function checkOffset(unit: string, total: number, { offset }: PageRequest): void {
  if (offset > 0 && offset >= total) throw new ToolError(`That is past the end: there are ${total} ${unit}.`);
}

/** As many lines as fit, from the offset on. The first is always taken, and is cut if it must be. */
export function linesThatFit(total: number, lineAt: (index: number) => string, request: PageRequest): string[] {
  const room = roomFor(request);
  const lines: string[] = [];
  for (let index = request.offset, used = 0; index < total; index++) {
    const line = lineAt(index);
    used += shareOf(`${line},\n`, room);
    if (used > 1) return lines.length > 0 ? lines : [fits(line, room) ? line : `${textThatFits(line, 0, room)}…`];
    lines.push(line);
  }
  return lines;
}

function textThatFits(text: string, start: number, room: Budget): string {
  const length = largest(text.length - start, (count) => fits(linesFrom(text, start, count), room));
  return linesFrom(text, start, length);
}

/** A row or field as JSON after `label`, or where it is too large for a page, the path by which to read it. */
export function writeEntry(label: string, { path, value }: Part, room: Budget): string {
  const whole = label + JSON.stringify(value);
  if (fits(whole, room) || !(isContainer(value) || typeof value === "string")) return whole;
  const size = typeof value === "string" ? value.length : countOf(value);
  return label + JSON.stringify(`… ${size} ${unitOf(value)}: read the path ${path}`);
}

function pageOfEntries(container: Container, path: string, request: PageRequest): string {
  const { offset, pick = (row) => row } = request;
  const [unit, total] = [unitOf(container), countOf(container)];
  checkOffset(unit, total, request);
  const room = roomFor(request);
  function lineAt(index: number): string {
    const [key, value] = entryAt(container, index);
    const label = typeof key === "string" ? `${JSON.stringify(key)}:` : "";
    return writeEntry(label, { path: path + stepTo(key), value: pick(value) }, room);
  }
  const lines = linesThatFit(total, lineAt, request);
  const body = lines.join(",\n");
  return `${noteOf(unit, offset + lines.length, total, request)}\n${Array.isArray(container) ? `[${body}]` : `{${body}}`}`;
}

function pageOfText(text: string, request: PageRequest): string {
  checkOffset("characters", text.length, request);
  const offset = boundaryAt(text, request.offset);
  const piece = textThatFits(text, offset, roomFor(request));
  return `${noteOf("characters", offset + piece.length, text.length, { ...request, offset })}\n${piece}`;
}

export function pageOf({ path, value }: Part, request: PageRequest): string {
  if (isContainer(value)) return pageOfEntries(value, path, request);
  return typeof value === "string" ? pageOfText(value, request) : JSON.stringify(value);
}
