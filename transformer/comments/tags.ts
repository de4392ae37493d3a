import type { Annotations } from "../shape.js";
import { CONSTRAINTS, type Doc, type Tag, toProse } from "./parse.js";

/** What `@param {type} [name=default] - description` says, with the tags that follow it. */
export interface MemberDoc extends Annotations {
  /** `options.filters[].field` is `["options", "filters", "field"]`. */
  path: string[];
  type: string | undefined;
  optional: boolean;
  tag: Tag;
}

export type ConstraintTag = Tag & { name: (typeof CONSTRAINTS)[number] };

export const isConstraint = (tag: Tag): tag is ConstraintTag => (CONSTRAINTS as string[]).includes(tag.name);

export const firstLineOf = (tag: Tag): string => tag.text.replace(/\n.*/s, "").trim();

/** Whether the tag restricts or supplies a value, and so makes no sense on a function. */
export const isAboutValue = (tag: Tag): boolean => tag.name === "default" || isConstraint(tag);

const isAnnotation = (tag: Tag): boolean => isAboutValue(tag) || tag.name === "example" || tag.name === "deprecated";

/** What some comments, the nearest first, say about a value. */
export function annotationsOf(docs: readonly Doc[]): Annotations {
  let description: string | undefined;
  const tags: Tag[] = [];
  for (const doc of docs) {
    description ||= doc.description || undefined;
    for (const tag of doc.tags) if (isAnnotation(tag)) tags.push(tag);
  }
  return { description, tags };
}

/** Splits off a leading bracketed part, in which brackets of the same kind may nest. */
function takeBracketed(text: string, open: string, close: string): [inside: string | undefined, rest: string] {
  if (text[0] !== open || text[1] === "@") return [undefined, text];
  for (let index = 0, depth = 0; index < text.length; index++) {
    if (text[index] === open) depth++;
    if (text[index] === close && --depth === 0) return [text.slice(1, index).trim(), text.slice(index + 1).trimStart()];
  }
  return [undefined, text];
}

const withoutDash = (text: string): string => toProse(text.replace(/^\s*(?:[-–—:](?:\s+|$)|：)/, ""));

/** The prose of `@returns {type} - prose`. */
export const proseAfterType = (tag: Tag): string => withoutDash(takeBracketed(tag.text, "{", "}")[1]);

function parseMember(tag: Tag, following: Tag[]): MemberDoc {
  const [type, afterType] = takeBracketed(tag.text, "{", "}");
  const [bracketed, afterBrackets] = takeBracketed(afterType, "[", "]");
  const name = /^(?:\.\.\.)?[^\s=:：]*/.exec(bracketed ?? afterType)?.[0] ?? "";
  const fallback = bracketed?.slice(name.length).replace(/^\s*=\s*/, "");
  if (fallback) following.push({ ...tag, name: "default", text: fallback });
  return {
    path: name.replace(/^\.\.\.|\[\]|\?$/g, "").split("."),
    type: type?.replace(/=$/, ""),
    optional: bracketed !== undefined || /=$|\bundefined\b/.test(type ?? ""),
    description: withoutDash(bracketed === undefined ? afterType.slice(name.length) : afterBrackets),
    tags: following,
    tag,
  };
}

/** A comment's `@param` or `@property` tags, each with the constraints written after it, and the constraints before any. */
export function memberDocsOf(doc: Doc, names: readonly string[]): { members: MemberDoc[]; strays: Tag[] } {
  const members: MemberDoc[] = [];
  const strays: Tag[] = [];
  let following = strays;
  for (const tag of doc.tags) {
    if (isAboutValue(tag)) following.push(tag);
    else if (names.includes(tag.name)) {
      following = [];
      members.push(parseMember(tag, following));
    } else if (tag.name === "returns") following = [];
  }
  return { members, strays };
}

/** Models read descriptions, but few providers pass the `deprecated` keyword on. */
export function withDeprecation(description: string | undefined, reason: string): string {
  return [description, reason ? `Deprecated: ${reason}` : "Deprecated."].filter(Boolean).join("\n");
}
