// Calls that a model writes as JSON in its text, where no server has parsed them: the forms of Hermes, Llama and Mistral.

import type { Call } from "../call/types.js";
import type { ResolvedLimits } from "../errors/limits.js";
import { truncated } from "../errors/messages.js";
import { refusal, type ToolError } from "../errors/tool-error.js";
import { isRecord } from "../json/values.js";
import { LiteralReader, WORD } from "../parse/literal-reader.js";
import { endsWithin, takeText } from "./fixed-text.js";

/** Each opener, with its closer if it has one. */
const WRAPPERS = [
  ["<tool_call>", "</tool_call>"],
  ["<TOOLCALL>", "</TOOLCALL>"],
  ["<function=", "</function>"],
  ["[TOOL_CALLS]", ""],
  ["<|python_tag|>", ""],
  ["```json", "```"],
  ["```", "```"],
] as const;

/** Text that begins so can only be meant as a call. */
const MARKED = /^\s*(<tool_call>|<function=|\[TOOL_CALLS\])/;
/** Text that begins so may as well be an answer in JSON. */
const UNMARKED = /^\s*((<TOOLCALL>|<\|python_tag\|>|```(json)?)\s*)?(\[\s*)?\{/;

export const unreadableCall = (): ToolError =>
  refusal("The call cannot be read, and did not run. It needs a name and arguments.", { code: "invalid_json" });

/** Any other key is refused, since it may be an argument in the wrong place. */
function toCall(value: unknown, isMarked: boolean): Call {
  const { name, id, type: _type, ...others } = isRecord(value) ? value : {};
  const isCall = isMarked ? /^(arguments|parameters|)$/ : /^(arguments|parameters)$/;
  if (typeof name !== "string" || !isCall.test(Object.keys(others).join())) throw unreadableCall();
  return { name, id: typeof id === "string" ? id : undefined, arguments: Object.values(others)[0] };
}

/** Reads `name[ARGS]{…}` or `name>{…}`, or else one call or a list of them as `{ "name": …, "arguments": … }`. */
function readWrapped(reader: LiteralReader, opener: string | undefined, isMarked: boolean): Call[] {
  reader.peek();
  const name = (opener === "[TOOL_CALLS]" || opener === "<function=") && reader.match(WORD);
  if (!name) return [reader.value(0)].flat().map((value) => toCall(value, isMarked));
  reader.match(/(\[CALL_ID\]\w*)?\[ARGS\]|>/y);
  if (reader.peek() !== "{") reader.fail('"{"');
  return [{ name, arguments: reader.value(0) }];
}

function readAll(reader: LiteralReader, isMarked: boolean): Call[] {
  const calls: Call[][] = [];
  do {
    const next = reader.peek();
    if (WRAPPERS.some(([opener]) => endsWithin(reader, opener))) throw truncated();
    const [opener, closer = ""] = WRAPPERS.find(([opener]) => takeText(reader, opener)) ?? [];
    // Words after a call make the whole text prose.
    if (!opener && next !== "{" && next !== "[") return [];
    calls.push(readWrapped(reader, opener, isMarked));
    if (!takeText(reader, closer)) throw endsWithin(reader, closer) ? truncated() : unreadableCall();
  } while (reader.take(";") || reader.take(",") || reader.peek());
  return calls.flat();
}

/** The calls that a text wholly consists of, or none if it is prose or holds no JSON. */
export function readJsonCalls(text: string, limits: ResolvedLimits, isTool: (name: string) => boolean): Call[] {
  const isMarked = MARKED.test(text);
  if (!isMarked && !UNMARKED.test(text)) return [];
  try {
    return readAll(new LiteralReader(text, limits), isMarked);
  } catch (error) {
    // `{"name": "Ann"}` is an answer, whereas a known tool with unreadable arguments is a call gone wrong.
    const name = /["']name["']\s*:\s*["']([^"']{1,200})["']/.exec(text)?.[1];
    if (isMarked || (name && isTool(name) && /["'](arg|param)/.test(text))) throw error;
    return [];
  }
}
