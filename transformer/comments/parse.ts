import type * as ts from "typescript";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import type { Span } from "../diagnostics/report.js";
import { isInstalled } from "../installed.js";
import { abridge } from "./abridge.js";
import { intendedName, isGuard, NOTES, standardName } from "./names.js";
import { tagStarts } from "./tag-starts.js";

export interface Tag extends Span {
  name: string;
  text: string;
  /** Set where the tag was written for another type than the one it ends up on, so a misfit is no mistake. */
  inherited?: boolean;
  /** Set where the tag is misspelt or misplaced. `name` is then the tag that was meant. */
  problem?: Problem;
}

export interface Doc {
  description: string;
  /** Whether it comes from an installed package, and so has been abridged. */
  isInstalled?: boolean;
  tags: Tag[];
}

const PROSE_TAGS = new Set(["description", "desc", "summary", "remarks"]);

const TAGS_WITH_PROSE = new Set(["param", "property", "returns", "deprecated", ...NOTES.keys()]);

const MARGIN = /^\s*(?:\*(?!\*) ?)?/;
/** A fence ends its line, and may follow a tag such as `@example`. */
const FENCE = /^(?:(?!```).)*(```+|^\s*~~~+)[\w-]*$/;

/** Turns inline links into text, and undoes the escapes that a comment forces on its prose. */
export function toProse(text: string): string {
  if (!text.includes("{@") && !text.includes("\\")) return text.trim();
  return text
    .replace(/\{@inheritDoc\b[^}]*\}/gi, "")
    .replace(/\{@link(?:code|plain)?\s+([^\s|}]+)\s*\|?\s*([^}]*)\}/g, (_, target: string, label: string) => {
      if (!label.trim()) return target;
      return target.includes("://") ? `${label.trim()} (${target})` : label.trim();
    })
    .replace(/\\@|\*\\\//g, (escaped) => escaped.replace("\\", ""))
    .trim();
}

/** The text after a tag's name. `@minimum: 1`, `@minimum=1` and `@minimum(1)` all give `1`. */
function valueAfterName(rest: string): string {
  return /^\((.*)\)[.,;]?$/.exec(rest)?.[1] ?? rest.replace(/^(?::|=|\s+=\s)/, "");
}

function parseTag(source: string, file: ts.SourceFile, start: number): Tag {
  const [whole = "", spelling = ""] = /^@ ?([A-Za-z]+(?:[-_][A-Za-z]+)*)/.exec(source) ?? [];
  const text = valueAfterName(source.slice(whole.length));
  const tag: Tag = { name: standardName(spelling), text, file, start, end: start + source.length };
  if (tag.name === "type") {
    const [, type] = /^\s*\{?(integer|u?int\d*)\}?$/i.exec(text) ?? [];
    if (!type) return tag;
    const problem = /^int(?:eger)?$/i.test(type) ? undefined : problems.misspeltTag(`@type ${type}`, "@integer");
    return { ...tag, name: "integer", text: "", problem };
  }
  const name = intendedName(spelling);
  if (!name) return tag;
  const report = isGuard({ name }) ? problems.misspeltTag : problems.misspeltRemark;
  return { ...tag, name, problem: report(`@${spelling}`, `@${name}`) };
}

function parseWhole(file: ts.SourceFile, start: number, end: number): Doc {
  const isLineComment = file.text[start + 1] === "/";
  const bodyStart = start + (file.text[start + 2] === file.text[start + 1] ? 3 : 2);
  const body = file.text.slice(bodyStart, isLineComment ? end : end - 2).replace(/\r(?!\n)/g, "\n");
  const content = body.endsWith("*") ? body.replace(/\s\*+$/, "") : body;
  if (!/[@\n]/.test(body)) return { description: toProse(content), tags: [] };
  const isOnlyLine = !body.includes("\n");
  const prose = { text: "" };
  const tags: Tag[] = [];
  let current = prose;
  let isFenced = false;
  let lineEnd = bodyStart - 1;

  for (const raw of content.split("\n")) {
    const unstarred = lineEnd === bodyStart - 1 ? raw.trimStart() : raw.replace(MARGIN, "");
    lineEnd += raw.length + 1;
    const written = unstarred.trimEnd();
    const starts: number[] = isFenced ? [] : tagStarts(written, isOnlyLine);
    // The brackets of `(@destructive)` belong to neither the prose nor the tag.
    const line = written.replace(/\((@[^()]*)\)/g, (whole, inside, at) =>
      starts.includes(at + 1) ? ` ${inside} ` : whole,
    );
    const fence = line.includes("```") || line.includes("~~~") ? FENCE.exec(line)?.[1]?.trim() : undefined;
    // A fence that is never closed would swallow the tags after it.
    if (fence) isFenced = !isFenced && body.includes(fence, lineEnd - bodyStart);
    const continuation = starts.length > 0 ? line.slice(0, starts[0]).trimEnd() : line;
    current.text += `\n${current === prose || isFenced ? continuation : continuation.trimStart()}`;

    for (const [index, at] of starts.entries()) {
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

/** Parses the comment that runs from `start` to `end`, delimiters included. */
export function parseDoc(file: ts.SourceFile, start: number, end: number): Doc {
  const doc = parseWhole(file, start, end);
  if (!isInstalled(file.fileName)) return doc;
  for (const tag of doc.tags) if (TAGS_WITH_PROSE.has(tag.name)) tag.text = abridge(toProse(tag.text));
  return { description: abridge(doc.description), isInstalled: true, tags: doc.tags };
}
