import type { ResolvedLimits } from "../errors/limits.js";
import { truncated } from "../errors/messages.js";
import { ToolError } from "../errors/tool-error.js";
import type { PlainObject } from "../json/values.js";
import { WORD } from "../parse/literal-reader.js";
import { endsWithin, takeText } from "./fixed-text.js";
import { PythonReader } from "./python-reader.js";

/** A call as Python writes it. */
export interface WrittenCall {
  name: string;
  positional: unknown[];
  keywords: PlainObject;
}

const MARKER = "<<function>>";

/** The wrappers that models put around calls, each with its end, outermost first. */
const WRAPPERS: [open: RegExp, close: string][] = [
  [/<TOOLCALL>/y, "</TOOLCALL>"],
  [/<\|python_tag\|>/y, ""],
  [/<\|python_start\|>/y, "<|python_end|>"],
  [/```(\w*[ \t]*\r?\n)?/y, "```"],
  [/`/y, "`"],
  [/\[/y, "]"],
];

function readKeyword(reader: PythonReader): string | undefined {
  reader.peek();
  const start = reader.at;
  const keyword = reader.match(WORD);
  if (keyword && reader.take("=")) return keyword;
  reader.at = start;
  return undefined;
}

function readPythonArguments(reader: PythonReader, { positional, keywords }: WrittenCall): void {
  let hasKeyword = false;
  reader.sequence(")", 0, () => {
    const keyword = readKeyword(reader);
    if (keyword) reader.assign(keywords, keyword, reader.value(1));
    else if (!hasKeyword) positional.push(reader.value(1));
    else {
      // A word at the very end may be a keyword that was cut off, so it is skipped to report that.
      const start = reader.at;
      reader.match(WORD);
      if (reader.peek()) reader.at = start;
      reader.fail("name=value");
    }
    hasKeyword ||= keyword !== undefined;
  });
}

/** Reads calls into `calls`, and says whether the text holds nothing else. */
function readCalls(reader: PythonReader, calls: WrittenCall[], isTool: (name: string) => boolean): boolean {
  const isCutOff = (text: string): boolean => calls.length > 0 && endsWithin(reader, text);
  reader.match(/\s*/y);
  // To the reader a leading "#" would open a comment, but here it is the heading of some prose.
  if (reader.match(/#/y)) return false;
  const closers = WRAPPERS.filter(([open]) => reader.peek() && reader.match(open)).map(([, close]) => close);

  // Whether another call must follow, as after a comma. Text that stops there was cut off.
  let isDue = true;
  for (;;) {
    isDue = takeText(reader, MARKER) || isDue;
    const isAtEnd = !reader.peek();
    if (isCutOff(MARKER) && (isDue || !isAtEnd)) throw truncated();
    const name = reader.match(WORD);
    if (!name) break;
    // After a space, a bare word in brackets is an aside: "search (optional)".
    if (isTool(name)) reader.match(/ +(?=\(\s*([^a-z\s]|\w+\s*=))/iy);
    if (!reader.match(/\(/y)) {
      if ((isDue || closers.length > 0) && isCutOff("")) throw truncated();
      return false;
    }
    const call = { name, positional: [], keywords: {} };
    calls.push(call);
    readPythonArguments(reader, call);
    isDue = reader.take(",") || reader.take(";");
  }

  for (const close of closers.reverse()) {
    if (takeText(reader, close)) continue;
    if (isCutOff(close)) throw truncated();
    return false;
  }
  return !reader.peek();
}

/** The calls that a text wholly consists of, or none if it is prose. Nothing is evaluated. */
export function readCallText(text: string, limits: ResolvedLimits, isTool: (name: string) => boolean): WrittenCall[] {
  const calls: WrittenCall[] = [];
  try {
    return readCalls(new PythonReader(text, limits), calls, isTool) ? calls : [];
  } catch (error) {
    // "Sorry(I cannot)" is prose, whereas a known tool with unreadable arguments is a call gone wrong.
    if (error instanceof ToolError && !calls.some(({ name }) => isTool(name))) return [];
    throw error;
  }
}
