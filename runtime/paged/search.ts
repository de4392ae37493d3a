// Finds the rows of data, or the lines of text, that hold a text in any case.
import type { Json } from "../json/schema.js";
import { type Budget, fits, partOf } from "./budget.js";
import { countOf, entryAt, isContainer } from "./data.js";
import { checkOffset, linesThatFit, noteOf, type PageRequest, roomFor, writeEntry } from "./pages.js";
import { type Part, stepTo } from "./pointer.js";
import { boundaryAt } from "./text.js";

/** How many characters of a long line are shown on each side of a match, where the budget allows. */
const CONTEXT = 200;

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** Each line that holds the text, with its place. Of a long line, only what is near each match. */
function* matchesInText(text: string, search: string, label: string, room: Budget): Generator<string> {
  const context = Math.floor(Math.min(CONTEXT, room.tokens / 8, room.length / 8));
  const pattern = new RegExp(escaped(search), "gi");
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    for (; lineEnd !== -1 && lineEnd < match.index; lineEnd = text.indexOf("\n", lineStart)) {
      lineStart = lineEnd + 1;
      line++;
    }
    const start = boundaryAt(text, Math.max(lineStart, match.index - context));
    const after = text.slice(pattern.lastIndex, boundaryAt(text, pattern.lastIndex + context));
    const end = pattern.lastIndex + after.replace(/[\r\n].*/s, "").length;
    const isCut = end < text.length && !/[\r\n]/.test(text.charAt(end));
    yield `${label}line ${line}, character ${start}: ${start > lineStart ? "…" : ""}${text.slice(start, end)}${isCut ? "…" : ""}`;
    // A match that begins in this piece and ends after it gets a piece of its own.
    pattern.lastIndex = Math.max(match.index + 1, end - search.length + 1);
  }
}

/** Each row that holds the text, with its path. A row that is too large gives the parts of it that do. */
function* matchesIn(
  { path, value }: Part,
  search: string,
  room: Budget,
  pick?: (row: Json) => Json,
): Generator<string> {
  if (!isContainer(value)) return yield* matchesInText(`${value}`, search, path && `${path}, `, room);
  // The text may be a value as it is, or a piece of JSON such as `"id":7`.
  const pattern = new RegExp(`${escaped(search)}|${escaped(JSON.stringify(search).slice(1, -1))}`, "i");
  const half = partOf(room, 0.5);
  for (let index = 0; index < countOf(value); index++) {
    const [key, member] = entryAt(value, index);
    const name = typeof key === "string" ? `${JSON.stringify(key)}:` : "";
    const json = JSON.stringify(member);
    if (!pattern.test(name + json)) continue;
    const part = { path: path + stepTo(key), value: pick ? pick(member) : member };
    const isUnit = Array.isArray(value) || !isContainer(member) || pattern.test(name);
    const within = pick || (isUnit && fits(json, half)) ? [] : [...matchesIn(part, search, room)];
    yield* within.length > 0 ? within : [writeEntry(`${part.path}: `, part, room)];
  }
}

/** Those with the same capitals come first. */
export function findMatches(part: Part, search: string, request: PageRequest): string[] {
  const matches = [...matchesIn(part, search, roomFor(request), request.pick)];
  const inJson = JSON.stringify(search).slice(1, -1);
  const isExact = (match: string): boolean => match.includes(search) || match.includes(inJson);
  return [...matches.filter(isExact), ...matches.filter((match) => !isExact(match))];
}

export function pageOfMatches(matches: string[], request: PageRequest): string {
  if (matches.length === 0) return "Nothing holds that text. Try a shorter one.";
  checkOffset("matches", matches.length, request);
  const lines = linesThatFit(matches.length, (index) => matches[index] as string, request);
  return [noteOf("matches", request.offset + lines.length, matches.length, request), ...lines].join("\n");
}
