import type * as ts from "typescript";
import type { Span } from "../diagnostics/report.js";

export interface Tag extends Span {
  name: string;
  text: string;
  /** Set where the tag was written for another type than the one it ends up on, so a misfit is no mistake. */
  inherited?: boolean;
}

export interface Doc {
  description: string;
  tags: Tag[];
}

const PROSE_TAGS = new Set(["description", "desc", "summary", "remarks"]);
const SYNONYMS = new Map([
  ["arg", "param"],
  ["argument", "param"],
  ["return", "returns"],
  ["prop", "property"],
  ["defaultValue", "default"],
  ["defaultvalue", "default"],
]);

const TAG_AT_LINE_START = /^\s*@[A-Za-z]+(?=[\s{]|$)/;
const MARGIN = /^\s*(?:\*(?!\*) ?)?/;
const FENCE = /^\s*(```|~~~)/;

// An at-sign within a line is prose, unless what follows can only be meant as a tag.
const QUOTED = /`[^`]*`|"(?:[^"\\]|\\.)*"/.source;
const BLOCK_TAG = /@(?:param|returns?|deprecated|example|description|name|title)\s/.source;
const VALUE_TAGS = [
  /(?:m(?:in|ax)(?:imum|Length|Items)|exclusiveM(?:in|ax)imum|multipleOf)\s+[-+.\d]\S*/,
  /integer|uniqueItems|readOnly|destructive|idempotent/,
  /format\s+[a-z][a-z\d-]*/,
  /pattern\s+(?=\S*[\^$[\\])\S+/,
  /default(?:Value)?\s+(?:-?[\d.]*\d|true|false|null|"(?:[^"\\]|\\.)*"|'[^']*'|\[.*\]|\{.*\})/,
]
  .map((pattern) => pattern.source)
  .join("|");
const TAG_WITHIN_LINE = new RegExp(
  `${QUOTED}|(?<=\\s)(@(?:${VALUE_TAGS})(?=\\s*$|\\s+@)|(?<=[.!?]\\s)${BLOCK_TAG}|@(?:param|returns?)\\s(?=\\{|\\S+ - ))`,
  "g",
);

/** Where tags begin in a line. */
function tagStarts(line: string): number[] {
  const last = line.lastIndexOf("@");
  if (last < 0) return [];
  const first = TAG_AT_LINE_START.test(line) ? line.indexOf("@") : -1;
  if (first === last) return [first];
  const later = [...line.matchAll(TAG_WITHIN_LINE)].filter((match) => match[1] && match.index > first);
  return [...(first < 0 ? [] : [first]), ...later.map((match) => match.index)];
}

/** Turns inline links into text, and undoes the escapes that a comment forces on its prose. */
export function toProse(text: string): string {
  if (!text.includes("{@") && !text.includes("\\")) return text.trim();
  return text
    .replace(/\{@link(?:code|plain)?\s+([^\s|}]+)\s*\|?\s*([^}]*)\}/g, (_, target: string, label: string) => {
      if (!label.trim()) return target;
      return target.includes("://") ? `${label.trim()} (${target})` : label.trim();
    })
    .replace(/\\@|\*\\\//g, (escaped) => escaped.replace("\\", ""))
    .trim();
}

function parseTag(source: string, file: ts.SourceFile, start: number): Tag {
  const name = /^@([A-Za-z]+)/.exec(source)?.[1] ?? "";
  return {
    name: SYNONYMS.get(name) ?? name,
    text: source.slice(name.length + 1),
    file,
    start,
    end: start + source.length,
  };
}

/** Parses the doc comment that runs from `start` to `end`, delimiters included. */
export function parseDoc(file: ts.SourceFile, start: number, end: number): Doc {
  const body = file.text.slice(start + 3, end - 2);
  const prose = { text: "" };
  const tags: Tag[] = [];
  let current = prose;
  let isFenced = false;
  let lineEnd = start + 2;

  for (const raw of (body.endsWith("*") ? body.replace(/\s\*+$/, "") : body).split("\n")) {
    const unstarred = lineEnd === start + 2 ? raw.trimStart() : raw.replace(MARGIN, "");
    lineEnd += raw.length + 1;
    const line = unstarred.trimEnd();
    if (FENCE.test(line)) isFenced = !isFenced;
    const starts = isFenced ? [] : tagStarts(line);
    const continuation = starts.length > 0 ? line.slice(0, starts[0]).trimEnd() : line;
    current.text += `\n${current === prose || isFenced ? continuation : continuation.trimStart()}`;

    for (let index = 0; index < starts.length; index++) {
      const at = starts[index] as number;
      const tag = parseTag(line.slice(at, starts[index + 1]).trimEnd(), file, lineEnd - unstarred.length + at);
      tags.push(tag);
      current = tag;
    }
  }

  let description = toProse(prose.text);
  for (const tag of tags) {
    tag.text = tag.text.trim();
    if (PROSE_TAGS.has(tag.name)) description = `${description}\n\n${toProse(tag.text)}`.trim();
  }
  return { description, tags };
}
