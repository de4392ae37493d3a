// Finds the part of a model's text that may hold calls, and decides whether one that cannot be read is prose.

import type { Call, CallSettings } from "../call/types.js";
import { exceed, resolveLimits } from "../errors/limits.js";
import { truncated } from "../errors/messages.js";
import type { AnyToolset } from "../tools/toolset-types.js";
import { startsWithCall } from "./forms.js";
import { type Reading, readCalls } from "./grammar.js";

/** A server that keeps special tokens leaves the one that ends the turn. */
const END_TOKEN = /(<\|(eo[mt](_id)?|im_end|end(oftext)?)\|>|<\/s>|<end_of_turn>)$/;

/** A name, a keyword or a key as Markdown has it: `get\_stock(`, `max\_age=`, `"max\_age":` or `"name": "get\_stock"`. */
const MARKDOWN_NAME = /\\_[\w.]*(\(|\s*[={]|["']\s*:)|name["']\s*:\s*["'][\w.]*\\_/;

function readAnswer(text: string, shared: Omit<Reading, "calls">, mayBeMarkdown = true): Call[] {
  const { tools } = shared;
  const calls: Call[] = [];
  try {
    readCalls(text, { ...shared, calls });
  } catch (error) {
    if (mayBeMarkdown && MARKDOWN_NAME.test(text)) {
      const unescaped = text.replace(/\\./gs, (pair) => (pair === "\\_" ? "_" : pair));
      return readAnswer(unescaped, shared, false);
    }
    // "Sorry(I cannot)" is prose, whereas a known tool that cannot be read is a call gone wrong.
    if (startsWithCall(tools, text) || calls.some(({ name }) => tools.get(name))) throw error;
    return [];
  }
  // This is how Granite says that no tool fits.
  return calls.filter(({ name }) => name !== "no_function" || tools.get(name));
}

/** `isFinished` is true if the server says that the model ended the text itself. */
export function callsInText(tools: AnyToolset, text: string, settings: CallSettings, isFinished = false): Call[] {
  const limits = resolveLimits(settings.limits);
  if (text.length > limits.size) exceed("size", limits);
  const read = (answer: string): Call[] => readAnswer(answer, { tools, limits, isFinished });

  const whole = text.trimEnd().replace(END_TOKEN, "");
  const [opener, closer] = /^\s*\[THINK\]/.test(whole) ? ["[THINK]", "[/THINK]"] : ["<think>", "</think>"];
  const thoughtEnd = whole.indexOf(closer);
  if (!whole.trimStart().startsWith(opener)) {
    // Some templates put "<think>" in the prompt, so that only its end is in the reply, on a line of its own.
    const calls = read(whole);
    if (calls.length > 0 || whole[thoughtEnd - 1] !== "\n") return calls;
  }
  if (thoughtEnd < 0) throw truncated();
  return read(whole.slice(thoughtEnd + closer.length));
}
