// What models write around their calls, and how to tell a call that went wrong from an answer.
import { WORD } from "../parse/literal-reader.js";
import type { AnyToolset } from "../tools/toolset-types.js";

/** Each of these holds calls, or other forms. One with no closer stands before a single call or list. */
export const FORMS: readonly (readonly [opener: string, closer?: string])[] = [
  ["<tool_call>", "</tool_call>"], // Hermes, Qwen
  ["<TOOLCALL>", "</TOOLCALL>"], // Nemotron
  ["<function=", "</function>"], // Llama 3.1
  ["<|python_start|>", "<|python_end|>"], // Llama 4
  ["<|python_tag|>"], // Llama 3
  ["<function_call>"], // Granite
  ["[TOOL_CALLS]"], // Mistral
  ["<<function>>"], // Gorilla
  ["```", "```"],
  ["`", "`"],
  ["[", "]"],
  ["(", ")"],
  ["'", "'"],
  ['"', '"'],
];

/** Text that begins so can only be meant as a call, whatever follows. */
export const MARKED = /^\s*(<(tool|function)_call>|<function=|\[TOOL_CALLS\])/;

/** Tags, fences, brackets and quotes, whether or not they are among the forms. */
const MARKUP = /^(\s+|<[^<>]{1,40}>|```(\w+\s)?|[[({`'"]){0,20}/;

/** The "(" after a tool's name. After a space, a bare word in brackets is an aside: "search (optional)". */
export const PYTHON_ARGUMENTS = /\(| +\((?=\s*([^a-z\s]|\w+\s*=))/iy;

/** Anything else that shows a tool's name to be a call, as in `search {…}`, `["search", {…}]` or `[{"search": {…}}]`. */
const OTHER_ARGUMENTS = /^["']?[,:]?\s*(```\w*\s+)?\{|^["']\(/;

/** The keys with which a call in JSON may begin. */
const FIRST_KEY = /^(name|func|function|tool|tool_calls|arguments|parameters|type|id)$/;

/** `{"name": "Ann"}` is an answer, whereas a tool's name beside arguments is a call. */
function namesToolInJson(tools: AnyToolset, text: string): boolean {
  const name = /["'](name|func|function|tool)["']\s*:\s*["']([^"']{1,200})["']/.exec(text)?.[2];
  const parameters = tools.get(name ?? "")?.schema.parameters.properties;
  if (!parameters) return false;
  return /["'](arg|param|input)/.test(text) || Object.keys(parameters).some((key) => text.includes(`"${key}":`));
}

/** Whether a text starts with a call of a known tool, in any form, readable or not. */
export function startsWithCall(tools: AnyToolset, text: string): boolean {
  if (MARKED.test(text)) return true;
  const markup = MARKUP.exec(text)?.[0] ?? "";
  WORD.lastIndex = markup.length;
  const word = WORD.exec(text)?.[0] ?? "";
  const rest = text.slice(WORD.lastIndex);
  if (markup.includes("{") && FIRST_KEY.test(word)) return namesToolInJson(tools, text);
  if (!tools.get(word)) return false;
  // `{"weather": {…}}` may well be an answer.
  return rest.search(PYTHON_ARGUMENTS) === 0 || (OTHER_ARGUMENTS.test(rest) && !/^[^[]*\{/.test(markup));
}
