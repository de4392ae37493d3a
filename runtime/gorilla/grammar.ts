// One grammar for the calls in a model's text. Nothing is evaluated.
//   calls = item, with "," or ";" or only space between items
//   item  = a form around calls | name(python arguments) | name {json} | {"name": …, "arguments": …} | {"tool_calls": […]}

import type { Call } from "../call/types.js";
import type { ResolvedLimits } from "../errors/limits.js";
import { truncated } from "../errors/messages.js";
import { refusal, type ToolError } from "../errors/tool-error.js";
import { isRecord } from "../json/values.js";
import { WORD } from "../parse/literal-reader.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { nameArguments } from "./arguments.js";
import { FORMS, MARKED, PYTHON_ARGUMENTS, startsWithCall } from "./forms.js";
import { PythonReader } from "./python-reader.js";

/** What the steps of reading one text share. */
export interface Reading {
  tools: AnyToolset;
  limits: ResolvedLimits;
  /** Whether the server says that the model ended the text itself. */
  isFinished: boolean;
  /** The calls so far. */
  calls: Call[];
}

const MAX_NESTED_FORMS = 8;

/** How many characters are enough to tell that a call starts. */
const CALL_START = 1000;

export const unreadableCall = (): ToolError =>
  refusal(
    "The call cannot be read, and nothing ran. Send only calls, each with a name and arguments, and no other text.",
    {
      code: "invalid_json",
    },
  );

/** Any other key is refused, since it may be an argument in the wrong place. */
function callsInJson(value: unknown, isMarked: boolean): Call[] {
  const { name, id, type: _type, ...others } = isRecord(value) ? value : {};
  const keys = Object.keys(others).filter((key) => !others.tool_calls || !/^(role|content|thought)$/.test(key));
  const held = others[keys[0] as string];
  const key = keys.join();
  if (key === "tool_calls" && Array.isArray(held)) return held.flatMap((each) => callsInJson(each, true));
  if (key === "function" && name === undefined)
    return callsInJson(held, isMarked).map((call) => ({ ...call, id: id as string }));
  if (typeof name !== "string" || !(key === "arguments" || key === "parameters" || (isMarked && !key)))
    throw unreadableCall();
  return [{ name, id: typeof id === "string" ? id : undefined, arguments: held }];
}

function readNamedCall(reader: PythonReader, { tools, calls }: Reading): void {
  const name = reader.match(WORD);
  const isCertain = !!tools.get(name) || MARKED.test(reader.text);
  if (isCertain) reader.match(/(\[CALL_ID\]\w*)?\[ARGS\]|>/y);
  // "Note {…}" and "Note (1)" are prose.
  const isPython = !!reader.match(isCertain ? PYTHON_ARGUMENTS : /\(/y);
  if (!name || !(isPython || (isCertain && reader.peek() === "{")))
    throw reader.peek() ? unreadableCall() : truncated();
  // It is listed at once, so that a fault in its arguments is known to be in a call.
  const call: Call = { name };
  calls.push(call);
  if (isPython) Object.assign(call, nameArguments(tools, name, ...reader.callArguments()));
  else call.arguments = reader.json();
}

/** Reads `"f(a=\"b\")"`. It leaves `'f(a='b')'`, whose quotes are only a form around the call. */
function readCallsInString(reader: PythonReader, reading: Reading, quote: string, depth: number): boolean {
  const start = reader.at;
  const text = reader.string(quote);
  if (/\)\s*$/.test(text)) readItems(new PythonReader(text, reading.limits), reading, "", depth + 1);
  else reader.at = start;
  return reader.at > start;
}

/** Says whether the item ended with a tag, which shows that it was meant as a call even if prose follows. */
function readItem(reader: PythonReader, reading: Reading, depth: number): boolean {
  const next = reader.peek();
  if (depth > MAX_NESTED_FORMS) throw unreadableCall();
  if (FORMS.some(([opener]) => reader.endsWithin(opener))) throw truncated();
  if (/["']/.test(next) && readCallsInString(reader, reading, next, depth)) return false;
  const [opener, closer] = FORMS.find(([opener]) => reader.takeText(opener)) ?? [];
  if (!opener) {
    if (next !== "{") readNamedCall(reader, reading);
    else for (const call of callsInJson(reader.json(), MARKED.test(reader.text))) reading.calls.push(call);
    return false;
  }
  if (!closer) {
    readItem(reader, reading, depth + 1);
    // Some models close such a tag all the same.
    return reader.takeText(`</${opener.slice(1)}`);
  }
  if (opener === "```") reader.match(/\w*[ \t]*\r?\n|json(?=\s*[[{])/y);
  if (opener !== "[" || !reader.take("]")) readItems(reader, reading, closer, depth + 1);
  return closer.endsWith(">");
}

/** Text with a further call in it is not skipped, since only part of the reply would run. Nor is the end of a thought. */
const isProse = (text: string, tools: AnyToolset): boolean =>
  !/<(tool_?call|function|\|python_|\/think)|\[TOOL_CALLS/i.test(text) &&
  !FORMS.some(([opener]) => opener.startsWith(text.trim())) &&
  ![...text.matchAll(/^[ \t]*\S/gm)].some(({ index }) => startsWithCall(tools, text.slice(index, index + CALL_START)));

/** Reads up to and including `closer`, or to the end of the text if that is "". */
function readItems(reader: PythonReader, reading: Reading, closer: string, depth: number): void {
  for (;;) {
    const isTagged = readItem(reader, reading, depth);
    if (isTagged && !closer && isProse(reader.text.slice(reader.at), reading.tools)) return;
    // A semicolon ends a Python statement. After any other separator, a text that stops may have been cut off.
    const isStatement = reader.text[reader.at - 1] === ")" && reader.take(";");
    const isMoreDue = !isStatement && (reader.take(",") || reader.take(";"));
    if (closer ? reader.takeText(closer) : !reader.peek() && (!isMoreDue || reading.isFinished)) return;
    if (reader.endsWithin(closer)) throw truncated();
  }
}

/** Reads a text that consists of calls into `reading.calls`, or throws a `ToolError`. */
export function readCalls(text: string, reading: Reading): void {
  // To the reader a leading "#" would open a comment, but here it is the heading of some prose.
  if (/^\s*#/.test(text)) throw unreadableCall();
  readItems(new PythonReader(text.trimStart(), reading.limits), reading, "", 0);
}
