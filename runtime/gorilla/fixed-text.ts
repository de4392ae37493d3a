// Steps over the fixed text that models put around calls, such as "<tool_call>".
import type { LiteralReader } from "../parse/literal-reader.js";

/** Consumes this text if it comes next. */
export function takeText(reader: LiteralReader, text: string): boolean {
  reader.peek();
  const found = reader.text.startsWith(text, reader.at);
  if (found) reader.at += text.length;
  return found;
}

/** Whether all that is left is a start of this text, as when the reply was cut off there. */
export const endsWithin = (reader: LiteralReader, text: string): boolean =>
  text.startsWith(reader.text.slice(reader.at));
