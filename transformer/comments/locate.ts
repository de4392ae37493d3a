// Comments are found in the source text, because `tsc` does not parse them and those inside a body have no node.
import type * as ts from "typescript";
import { problems } from "../diagnostics/catalogue.js";
import type { Engine } from "../engines/engine.js";
import { isTypeNode } from "../syntax.js";
import { isGuard } from "./names.js";
import { type Doc, parseDoc, type Tag } from "./parse.js";
import { guardsOf, isAboutValue, isConstraint, memberDocsOf } from "./tags.js";

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//.source;
const TRIVIA = new RegExp(`\\s*(${COMMENT})`, "y");
const ONE_LINE_DOC = /(\/\*\*(?:(?!\*\/).)+\*\/)/.source;
const TRAILING_COMMENT = new RegExp(
  `[ \\t]*${ONE_LINE_DOC}(?=[ \\t]*[,;)}\\r\\n])|[,;][ \\t]*${ONE_LINE_DOC}(?=[ \\t]*[\\r\\n])|[,;]?[ \\t]*(//.*@.*)`,
  "y",
);
const REST_OF_LINE_IS_BLANK = /[ \t]*[\r\n]/y;

/** A comment with one of these is about its file or declares something, and does not describe the code below it. */
const DETACHED_TAG = /^(?:file|fileoverview|module|packageDocumentation|license|callback|import)$/;

function isDetached({ tags }: Doc): boolean {
  const has = (name: string): boolean => tags.some((tag) => tag.name === name);
  return tags.some(({ name }) => DETACHED_TAG.test(name)) || (has("typedef") && !has("param"));
}

/** Whether a comment ends the line of the member or statement before it. */
function trailsPreviousLine(text: string, position: number, start: number, end: number): boolean {
  REST_OF_LINE_IS_BLANK.lastIndex = end;
  return (
    position > 0 &&
    !"{([=".includes(text.charAt(position - 1)) &&
    !/[\r\n]/.test(text.slice(position, start)) &&
    REST_OF_LINE_IS_BLANK.test(text)
  );
}

/** Where each comment between a position and the next token starts and ends. */
function commentsAt(text: string, position: number): [start: number, end: number][] {
  const comments: [number, number][] = [];
  TRIVIA.lastIndex = position === 0 && text.startsWith("#!") ? text.search(/[\r\n]/) : position;
  for (let match = TRIVIA.exec(text); match; match = TRIVIA.exec(text))
    comments.push([TRIVIA.lastIndex - (match[1] as string).length, TRIVIA.lastIndex]);
  return comments;
}

const isDocComment = (text: string, start: number): boolean => text.startsWith("/**", start) && text[start + 3] !== "/";

/** The doc comments between a position and the next token, the nearest to that token first. */
export function docsAt(file: ts.SourceFile, position: number, comments = commentsAt(file.text, position)): Doc[] {
  const { text } = file;
  return comments
    .filter(([start, end]) => isDocComment(text, start) && !trailsPreviousLine(text, position, start, end))
    .map(([start, end]) => parseDoc(file, start, end))
    .filter((doc) => !isDetached(doc))
    .reverse();
}

/** The guards in a comment that is not a doc comment, as in `// @minimum 1`, each marked as a mistake. */
function guardsInPlainComment(file: ts.SourceFile, start: number, end: number): Tag[] {
  const comment = file.text.slice(start, end);
  // A doc comment that was commented out along with its code is no mistake.
  if (!comment.includes("@") || /^\/\*\*|^\/\/\s*\/?\*/.test(comment)) return [];
  // TypeScript reads `@internal` in any comment, and Prettier reads a bare `@format`.
  return parseDoc(file, start, end)
    .tags.filter((tag) => isGuard(tag) && (tag.name !== "format" || tag.text))
    .map((tag) => (tag.name === "internal" ? tag : { ...tag, problem: problems.tagInPlainComment(tag.name) }));
}

/** What any comment says. One that is not a doc comment counts only for its guards. */
function readComment(file: ts.SourceFile, start: number, end: number): Doc {
  if (isDocComment(file.text, start)) return parseDoc(file, start, end);
  return { description: "", tags: guardsInPlainComment(file, start, end) };
}

/** The comment directly before a node. The others above it count only for their guards, so that none is lost. */
export function docBefore(node: ts.Node): Doc[] {
  const file = node.getSourceFile();
  const comments = commentsAt(file.text, node.pos);
  const [first, second] = comments;
  if (!first) return [];
  const docs = docsAt(file, node.pos, comments);
  if (!second && isDocComment(file.text, first[0])) return docs;
  const [nearest, ...above] = docs;
  const plain = comments
    .filter(([start, end]) => !trailsPreviousLine(file.text, node.pos, start, end))
    .flatMap(([start, end]) => guardsInPlainComment(file, start, end));
  const others = [...above, { description: "", tags: plain }].filter(({ tags }) => tags.some(isGuard)).map(guardsOf);
  return nearest ? [nearest, ...others] : others;
}

/** The tags of every comment in a stretch of source that holds only comments, keywords and punctuation. */
export function tagsBetween(file: ts.SourceFile, start: number, end: number): Tag[] {
  const comments = [...file.text.slice(start, end).matchAll(new RegExp(COMMENT, "g"))];
  return comments.flatMap(({ 0: { length }, index }) => readComment(file, start + index, start + index + length).tags);
}

/** The constraints in a comment within a type, as one before the `number` of `Array<number>` is. */
export function constraintsBefore(engine: Engine, node: ts.Node): Tag[] {
  const { SyntaxKind, NodeFlags } = engine;
  const { kind, parent, pos } = node;
  const isType = (kind < SyntaxKind.FirstNode || isTypeNode(engine, node)) && !(node.flags & NodeFlags.JavaScriptFile);
  // The alternatives of a union are read with their comments.
  const isInUnion = kind === SyntaxKind.UnionType || parent?.kind === SyntaxKind.UnionType;
  return isType && !isInUnion && parent.pos !== pos
    ? docBefore(node).flatMap(({ tags }) => tags.filter(isConstraint))
    : [];
}

/** The comment before a property or parameter, then the one that follows it on its own line. */
export function docsBeside(node: ts.Node): Doc[] {
  const before = docBefore(node);
  const file = node.getSourceFile();
  const { type, initializer } = node as ts.ParameterDeclaration;
  TRAILING_COMMENT.lastIndex = (initializer ?? type ?? node).end;
  const comment = TRAILING_COMMENT.exec(file.text)?.slice(1).find(Boolean);
  const end = TRAILING_COMMENT.lastIndex;
  return comment ? [...before, readComment(file, end - comment.length, end)] : before;
}

/** What the comment that holds a `@typedef`, `@property` or `@param a.b` of a JavaScript file says about it. */
function docAround(declaration: ts.NamedDeclaration, isMember: boolean): Doc[] | undefined {
  const file = declaration.getSourceFile();
  const { name } = declaration;
  if (!name) return undefined;
  const start = file.text.lastIndexOf("/**", name.end);
  const end = file.text.indexOf("*/", start) + 2;
  if (start < 0 || end <= name.end) return undefined;

  const doc = parseDoc(file, start, end);
  const { members, strays } = memberDocsOf(doc, ["property", "param"]);
  if (!isMember) return [{ ...doc, tags: doc.tags.filter((tag) => !isAboutValue(tag) || strays.includes(tag)) }];
  const own = members.findLast(({ tag }) => tag.start < name.end);
  // A function's `@param` tags are applied with its other parameters.
  return own?.tag.name === "property"
    ? [{ description: own.description ?? "", tags: [...own.tags, ...(own.hiddenBy ? [own.hiddenBy] : [])] }]
    : [];
}

/** The comment of a declared type, property, parameter or enum member. */
export function docOfDeclaration({ is, NodeFlags }: Engine, declaration: ts.Node): Doc[] {
  if (!(declaration.flags & NodeFlags.JavaScriptFile))
    return is(declaration, "PropertySignature", "EnumMember") ? docsBeside(declaration) : docBefore(declaration);
  const isMember = is(declaration, "PropertySignature", "JSDocPropertyTag", "JSDocParameterTag");
  return docAround(declaration as ts.NamedDeclaration, isMember) ?? docBefore(declaration);
}
