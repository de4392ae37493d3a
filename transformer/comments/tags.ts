import type { Annotations } from "../shape.js";
import { CONSTRAINTS, FLAG_HINTS, isGuard, NOTES } from "./names.js";
import { type Doc, type Tag, toProse } from "./parse.js";

/** What `@param {type} [name=default] - description` says, with the tags that follow it. */
export interface MemberDoc extends Annotations {
  /** `options.filters[].field` is `["options", "filters", "field"]`. */
  path: string[];
  type: string | undefined;
  optional: boolean;
  tag: Tag;
  /** An `@internal` tag on the same line. */
  hiddenBy?: Tag;
}

export type ConstraintTag = Tag & { name: (typeof CONSTRAINTS)[number] };

export const isConstraint = (tag: Tag): tag is ConstraintTag => (CONSTRAINTS as string[]).includes(tag.name);

export const isSameTag = (a: Tag, b: Tag): boolean => a.name === b.name && a.text === b.text;

export const firstLineOf = (tag: Tag): string => tag.text.replace(/\n.*/s, "").trim();

/** A tag's number, which may have separators, as `1_000` does. It is `NaN` for any other text. */
export const parseNumber = (text: string): number => Number(text.replace(/(?<=\d)_(?=\d)/g, "") || Number.NaN);

export function firstLineTagged(tags: readonly Tag[], wanted: string): string | undefined {
  const tag = tags.find(({ name }) => name === wanted);
  return tag && firstLineOf(tag);
}

/** Whether the tag restricts or supplies a value, and so makes no sense on a function. */
export const isAboutValue = (tag: Tag): boolean => tag.name === "default" || isConstraint(tag);

export const isFlagHint = (tag: Tag): tag is Tag & { name: (typeof FLAG_HINTS)[number] } =>
  (FLAG_HINTS as readonly string[]).includes(tag.name);

/** The words of `@destructive It cannot be undone`. */
const wordsAfterFlag = (tag: Tag): string =>
  isFlagHint(tag) && /\p{L}/u.test(tag.text.replace(/^(?:true|false)\b/, "")) ? proseAfterType(tag) : "";

const isRemark = (tag: Tag): boolean => tag.name === "deprecated" || NOTES.has(tag.name) || wordsAfterFlag(tag) !== "";

const isAnnotation = (tag: Tag): boolean =>
  isAboutValue(tag) || isRemark(tag) || tag.name === "example" || tag.problem !== undefined;

/** The `@internal` tag of some comments, under any of its names. */
export function hidingTagOf(docs: readonly Doc[]): Tag | undefined {
  for (const { tags } of docs) for (const tag of tags) if (tag.name === "internal") return tag;
  return undefined;
}

/** Only what a comment demands: approval, and its parameters' constraints. An empty `@returns` still ends the last `@param`. */
export function guardsOf({ tags }: Doc): Doc {
  const kept = tags.filter((tag) => isGuard(tag) || tag.name === "param" || tag.name === "returns");
  return { description: "", tags: kept.map((tag) => (tag.name === "returns" ? { ...tag, text: "" } : tag)) };
}

/** What some comments, the nearest first, say about a value. */
export function annotationsOf(docs: readonly Doc[]): Annotations {
  let described: Doc | undefined;
  const tags: Tag[] = [];
  for (const doc of docs) {
    if (doc.description) described ??= doc;
    for (const tag of doc.tags) if (isAnnotation(tag)) tags.push(tag);
  }
  return { description: described?.description, isInstalled: described?.isInstalled, tags };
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

const withoutDash = (text: string): string => toProse(text.replace(/^\s*(?:[-–—:,.;!](?:\s+|$)|：)/, ""));

/** The prose of `@returns {type} - prose`. */
export const proseAfterType = (tag: Tag): string => withoutDash(takeBracketed(tag.text, "{", "}")[1]);

function parseMember(tag: Tag, following: Tag[]): MemberDoc {
  const [type, afterType] = takeBracketed(tag.text, "{", "}");
  const [bracketed, afterBrackets] = takeBracketed(afterType, "[", "]");
  const name = /^(?:\.\.\.)?[^\s=:：]*/.exec(bracketed ?? afterType)?.[0] ?? "";
  const fallback = bracketed?.slice(name.length).replace(/^\s*=\s*/, "");
  if (fallback) following.push({ ...tag, name: "default", text: fallback });
  // The annotation overrules the tag's type, but `number` has no other way to say this one.
  if (type === "integer") following.push({ ...tag, name: "integer", text: "", inherited: true });
  return {
    path: name.replace(/^\.\.\.|\[\]|\?$/g, "").split("."),
    type: type?.replace(/=$/, ""),
    optional: bracketed !== undefined || /=$|\bundefined\b/.test(type ?? ""),
    description: withoutDash(bracketed === undefined ? afterType.slice(name.length) : afterBrackets),
    tags: following,
    tag,
  };
}

/**
 * A comment's `@param` or `@property` tags, each with the constraints written after it.
 * The `strays` are the constraints that belong to none: those before the first, and those after `@returns`.
 */
export function memberDocsOf(doc: Doc, names: readonly string[]): { members: MemberDoc[]; strays: Tag[] } {
  const members: MemberDoc[] = [];
  const strays: Tag[] = [];
  let following = strays;
  for (const tag of doc.tags) {
    const last = members.at(-1);
    if (isAboutValue(tag)) following.push(tag);
    else if (names.includes(tag.name)) {
      following = [];
      members.push(parseMember(tag, following));
    } else if (tag.name === "returns") following = strays;
    else if (last && tag.name === "internal" && !/[\r\n]/.test(tag.file.text.slice(last.tag.start, tag.start)))
      last.hiddenBy = tag;
  }
  return { members, strays };
}

function remarkOf(tag: Tag): string {
  if (isFlagHint(tag)) return wordsAfterFlag(tag);
  if (tag.name === "deprecated") return tag.text ? `Deprecated: ${toProse(tag.text)}` : "Deprecated.";
  const [type, rest] = takeBracketed(tag.text, "{", "}");
  const [label, text] = [NOTES.get(tag.name) + (type ? ` ${type}` : ""), withoutDash(rest)];
  return text ? `${label}: ${text}` : type ? label : "";
}

/** Adds a line for each `@note`, `@throws` and the like. `@deprecated` has one too, as few providers pass its keyword on. */
export function withRemarks(description: string | undefined, tags: readonly Tag[]): string | undefined {
  if (!tags.some(isRemark)) return description;
  const deprecation = tags.find(({ name }) => name === "deprecated");
  const remarks = tags
    .filter((tag) => isRemark(tag) && (tag.name !== "deprecated" || tag === deprecation))
    .map(remarkOf);
  return [description, ...new Set(remarks)].filter(Boolean).join("\n");
}
