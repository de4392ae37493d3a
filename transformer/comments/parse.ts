import type * as ts from "typescript";
import { type Problem, problems } from "../diagnostics/catalogue.js";
import type { Span } from "../diagnostics/report.js";
import { isPackageFile } from "../installed.js";
import { abridge } from "./abridge.js";
import { extentOf, intendedName, isGuard, PROSE_TAGS, standardName, TAGS_WITH_PROSE } from "./names.js";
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

/** One line of a comment, without its margin. */
interface Line {
  text: string;
  /** Where the text starts in the file. */
  start: number;
  /** Whether it stands at least two spaces further in than the comment's other lines. */
  isIndented: boolean;
}

function linesOf(file: ts.SourceFile, content: string, start: number): Line[] {
  const firstColumn = start - file.text.lastIndexOf("\n", start) - 1;
  let end = start - 1;
  const lines = content.split("\n").map((raw, index) => {
    const unstarred = index === 0 ? raw.trimStart() : raw.replace(MARGIN, "");
    const margin = raw.slice(0, raw.length - unstarred.length);
    // With no star, the margin has taken all of the indentation.
    const indent =
      index === 0 || margin.includes("*") ? unstarred.replaceAll("\t", "  ").search(/\S/) : margin.length - firstColumn;
    end += raw.length + 1;
    return { text: unstarred.trimEnd(), start: end - unstarred.length, indent };
  });
  const least = lines.reduce((min, { text, indent }) => (text ? Math.min(min, indent) : min), Infinity);
  return lines.map(({ text, start, indent }) => ({ text, start, isIndented: indent >= least + 2 }));
}

function parseWhole(file: ts.SourceFile, start: number, end: number): Doc {
  const isLineComment = file.text[start + 1] === "/";
  const bodyStart = start + (file.text[start + 2] === file.text[start + 1] ? 3 : 2);
  const body = file.text.slice(bodyStart, isLineComment ? end : end - 2).replace(/\r(?!\n)/g, "\n");
  const content = body.endsWith("*") ? body.replace(/\s\*+$/, "") : body;
  if (!/[@\n]/.test(body)) return { description: toProse(content), tags: [] };
  const isOnlyLine = !body.includes("\n");
  /** The parts of the description. */
  const prose: { text: string }[] = [];
  function newParagraph(): { text: string } {
    const paragraph = { text: "" };
    prose.push(paragraph);
    return paragraph;
  }
  const tags: Tag[] = [];
  /** What the next line is added to. */
  let current = newParagraph();
  /** Whether a blank line hands the text back to the description. */
  let endsAtBlank = false;
  let isAfterBlank = false;
  let isFenced = false;

  for (const { text: written, start: lineStart, isIndented } of linesOf(file, content, bodyStart)) {
    const starts: number[] = isFenced ? [] : tagStarts(written, isOnlyLine, isIndented);
    // The brackets of `(@destructive)` belong to neither the prose nor the tag.
    const line = written.replace(/\((@[^()]*)\)/g, (whole, inside, at) =>
      starts.includes(at + 1) ? ` ${inside} ` : whole,
    );
    const fence = line.includes("```") || line.includes("~~~") ? FENCE.exec(line)?.[1]?.trim() : undefined;
    const continuation = starts.length > 0 ? line.slice(0, starts[0]).trimEnd() : line;
    if (endsAtBlank && isAfterBlank && continuation && !isIndented && !isFenced && !fence) {
      current = newParagraph();
      endsAtBlank = false;
    }
    isAfterBlank = !line;
    // A fence that is never closed would swallow the tags after it.
    if (fence) isFenced = !isFenced && body.includes(fence, lineStart + line.length - bodyStart);
    current.text += `\n${!("name" in current) || isFenced ? continuation : continuation.trimStart()}`;

    for (const [index, at] of starts.entries()) {
      const tag = parseTag(line.slice(at, starts[index + 1]).trimEnd(), file, lineStart + at);
      tags.push(tag);
      if (PROSE_TAGS.has(tag.name)) prose.push(tag);
      const extent = extentOf(tag);
      // The lines after a tag of one line go on with what it interrupted, unless that is left out.
      if (extent !== "line") current = tag;
      else if (!prose.includes(current) && !TAGS_WITH_PROSE.has((current as Tag).name)) current = newParagraph();
      endsAtBlank = extent !== "all";
    }
  }

  for (const tag of tags) tag.text = tag.text.trim();
  const description = prose
    .map(({ text }) => toProse(text))
    .filter(Boolean)
    .join("\n\n");
  return { description, tags };
}

/** Parses the comment that runs from `start` to `end`, delimiters included. */
export function parseDoc(file: ts.SourceFile, start: number, end: number): Doc {
  const doc = parseWhole(file, start, end);
  if (!isPackageFile(file)) return doc;
  for (const tag of doc.tags) if (TAGS_WITH_PROSE.has(tag.name)) tag.text = abridge(toProse(tag.text));
  return { description: abridge(doc.description), isInstalled: true, tags: doc.tags };
}
