import { cutText } from "../json/values.js";

/** Up to `length` characters from `start`. It ends after a line, unless that would lose more than half. */
export function linesFrom(text: string, start: number, length: number): string {
  // One more is taken, so that `cutText` can see whether a pair would be split.
  const piece = cutText(text.slice(start, start + length + 1), length);
  const lineEnd = piece.lastIndexOf("\n") + 1;
  return start + length < text.length && lineEnd > length / 2 ? piece.slice(0, lineEnd) : piece;
}

/** An index at or just before this one that is not within a code point. */
export const boundaryAt = (text: string, index: number): number =>
  (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;

/** Up to `length` characters from the end. It starts with a line, unless that would lose more than half. */
export function lastLines(text: string, length: number): string {
  const piece = text.slice(boundaryAt(text, text.length - length));
  const lineStart = piece.indexOf("\n") + 1;
  return lineStart < length / 2 ? piece.slice(lineStart) : piece;
}
