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

export const CONSTRAINTS = [
  ...(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "integer"] as const),
  ...(["minLength", "maxLength", "pattern", "format", "minItems", "maxItems", "uniqueItems"] as const),
];

const PROSE_TAGS = new Set(["description", "desc", "summary", "remarks"]);
const SYNONYMS = new Map<string, string>([
  ["arg", "param"],
  ["argument", "param"],
  ["return", "returns"],
  ["prop", "property"],
  ["defaultvalue", "default"],
  ["min", "minimum"],
  ["max", "maximum"],
  ...CONSTRAINTS.map((name) => [name.toLowerCase(), name] as const),
]);

const TAG_AT_LINE_START = /^\s*@[A-Za-z]+(?=:?(?:[\s{]|$))/;
const MARGIN = /^\s*(?:\*(?!\*) ?)?/;
/** A fence ends its line, and may follow a tag such as `@example`. */
const FENCE = /^(?:(?!```).)*(```+|^\s*~~~+)[\w-]*$/;

// An at-sign within a line is prose, unless what follows can only be meant as a tag.
const QUOTED = /`[^`]*`|"(?:[^"\\]|\\.)*"/.source;
const BLOCK_TAG = /@(?:param|returns?|deprecated|example|description|name|title)\s/.source;
const VALUE_TAGS = [
  /(?:m(?:in|ax)(?:imum|Length|Items)?|exclusiveM(?:in|ax)imum|multipleOf)\s+[-+.\d]\S*/,
  /integer|uniqueItems|readOnly|idempotent/,
  /format\s+[a-z][a-z\d-]*/,
  /pattern\s+(?:\^.*\$|(?=\S*[\^$[\\])\S+)/,
  /default(?:Value)?\s+(?:-?[\d.]*\d|true|false|null|"(?:[^"\\]|\\.)*"|'[^']*'|\[.*\]|\{.*\})/,
]
  .map((pattern) => pattern.source)
  .join("|");

function tagsWithinLine(afterParameterTag: string): RegExp {
  const tags = [
    `@(?:${VALUE_TAGS})(?=\\s*$|\\s+@)`,
    // Missing this one would run a call unapproved.
    "@destructive\\b",
    `(?<=[.!?]\\s|[。！？])${BLOCK_TAG}`,
    `@(?:param|returns?)\\s${afterParameterTag}`,
  ];
  return new RegExp(`${QUOTED}|(?<=[\\s。！？])(${tags.join("|")})`, "g");
}
const TAG_WITHIN_LINE = tagsWithinLine("(?=\\{|\\S+ - )");
/** A comment of one line has nowhere else to put its tags. */
const TAG_WITHIN_ONLY_LINE = tagsWithinLine("");

/** Where tags begin in a line. */
function tagStarts(line: string, pattern: RegExp): number[] {
  const at = line.indexOf("@");
  if (at < 0) return [];
  const first = TAG_AT_LINE_START.test(line) ? at : -1;
  if (first === at && !line.includes("@", at + 1)) return [first];
  const later = [...line.matchAll(pattern)].filter((match) => match[1] && match.index > first);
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
    name: SYNONYMS.get(name.toLowerCase()) ?? name,
    text: source.slice(name.length + 1).replace(/^:/, ""),
    file,
    start,
    end: start + source.length,
  };
}

/** Parses the doc comment that runs from `start` to `end`, delimiters included. */
export function parseDoc(file: ts.SourceFile, start: number, end: number): Doc {
  const body = file.text.slice(start + 3, end - 2).replace(/\r(?!\n)/g, "\n");
  const content = body.endsWith("*") ? body.replace(/\s\*+$/, "") : body;
  if (!/[@\n]/.test(body)) return { description: toProse(content), tags: [] };
  const pattern = body.includes("\n") ? TAG_WITHIN_LINE : TAG_WITHIN_ONLY_LINE;
  const prose = { text: "" };
  const tags: Tag[] = [];
  let current = prose;
  let isFenced = false;
  let lineEnd = start + 2;

  for (const raw of content.split("\n")) {
    const unstarred = lineEnd === start + 2 ? raw.trimStart() : raw.replace(MARGIN, "");
    lineEnd += raw.length + 1;
    const line = unstarred.trimEnd();
    const starts = isFenced ? [] : tagStarts(line, pattern);
    const fence = line.includes("```") || line.includes("~~~") ? FENCE.exec(line)?.[1]?.trim() : undefined;
    // A fence that is never closed would swallow the tags after it.
    if (fence) isFenced = !isFenced && body.includes(fence, lineEnd - start - 3);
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
