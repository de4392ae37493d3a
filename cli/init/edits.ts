import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { UsageError } from "../process/errors.js";

export const lineBreakOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const spliceText = (text: string, start: number, added: string, end = start): string =>
  text.slice(0, start) + added + text.slice(end);

/**
 * Adds a first item to the list or object that opens at `open`, in the layout of what follows it.
 * Going first needs no comma on the user's lines, so every one of them stays as it is.
 */
export function insertFirst(text: string, open: number, item: string, isEmpty: boolean): string {
  const rest = text.slice(open + 1);
  const [, lineEnd, indent = "", closer] = /^([ \t]*(?:\/\/.*)?)\r?\n(?:[ \t]*\r?\n)*([ \t]*)([\]}])?/.exec(rest) ?? [];
  const entry = isEmpty ? item : `${item},`;
  if (lineEnd === undefined)
    return spliceText(text, open + 1, rest[0] === " " ? ` ${entry}` : isEmpty ? entry : `${entry} `);
  const deeper = closer ? (/^[ \t]+/m.exec(text)?.[0] ?? "  ") : "";
  return spliceText(text, open + 1 + lineEnd.length, lineBreakOf(text) + indent + deeper + entry);
}

/** Parses JSON with comments and trailing commas. An empty file gives `undefined`. */
export function parseJson(text: string, file: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return root;
  const line = text.slice(0, error.offset).split("\n").length;
  throw new UsageError(`${file}:${line} is not valid JSON (${printParseErrorCode(error.error)}).`);
}

const onOneLine = (value: unknown): string =>
  JSON.stringify(value, null, 1).replace(/(\[?)\n *(\]?)/g, (_, open, close) => open || close || " ");

/**
 * Sets the value at a path, where a last step of `0` adds a first item to a list. Nothing else in the text moves.
 * Gives `undefined` when something of another type is in the way.
 */
export function setJson(text: string, file: string, path: (string | 0)[], value: unknown): string | undefined {
  const root = parseJson(text, file);
  const step = path.at(-1);
  if (step === undefined) return root ? undefined : `${text}${onOneLine(value)}${lineBreakOf(text)}`;
  const parentPath = path.slice(0, -1);
  const parent = root && findNodeAtLocation(root, parentPath);
  if (!parent) return setJson(text, file, parentPath, step === 0 ? [value] : { [step]: value });
  if (parent.type !== (step === 0 ? "array" : "object")) return undefined;
  const old = step === 0 ? undefined : findNodeAtLocation(parent, [step]);
  if (old) return spliceText(text, old.offset, onOneLine(value), old.offset + old.length);
  const item = step === 0 ? onOneLine(value) : `${JSON.stringify(step)}: ${onOneLine(value)}`;
  return insertFirst(text, parent.offset, item, !parent.children?.length);
}
