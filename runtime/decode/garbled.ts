// Strings that fit their schema, but show that the call was garbled on its way. They are refused, and never changed.

import { quote } from "../errors/messages.js";
import { getOwn, isRecord } from "../json/values.js";
import { parseContainer } from "./container-text.js";
import { refuse } from "./issues.js";
import { ANY, CONTAINER, kindOf } from "./kinds.js";
import { type MISFIT, wouldFit } from "./pass.js";
import type { Node, Pass } from "./types.js";
import { indexUnion } from "./union-index.js";

/**
 * Refuses `'["ann","bo"]'` for `string | string[]`, which may be two names or one odd one. It passes text that would not
 * fit once parsed. It also passes JSON for a type that takes nearly any, as `string | object` does: there a
 * string of JSON is to be expected.
 */
export function refuseContainerText(node: Node, text: string, pass: Pass): typeof MISFIT | undefined {
  const { kinds, byKind } = indexUnion(node);
  const container = pass.refusesGarbled && kinds !== ANY && kinds & CONTAINER && parseContainer(text, pass);
  if (!container) return undefined;
  const spells = (branch: Node): boolean =>
    (Array.isArray(container) || branch.required.length > 0) && wouldFit(branch, container, pass, true);
  return byKind[kindOf(container)]?.some(spells)
    ? refuse("the array or object itself, not its JSON in a string", text, pass)
    : undefined;
}

/** A closing tag, then `<parameter name="labels"`, `<parameter=labels`, `<arg_key>labels` or `<labels`. */
const NEXT_PARAMETER = /<\/([^<>]+)>(?=\s*<([^<>]{0,20}parameter(?: name)?="?|arg_key>)?([^"<>]+))/g;
/** A parameter's closing tag with something after it that is no part of a call, as in a document that quotes one. */
const DOCUMENT_GOES_ON = /parameter>\s*(?!<[^<>]*(parameter|invoke|function|call))\S/;

/**
 * Models that write calls as XML sometimes miss the end of a string. The string then holds the parameters after it, as in
 * `Fixed.</body><parameter name="labels">["bug"]`, and the call would run without them.
 */
export function refuseLeakedMarkup(root: Node, args: unknown, pass: Pass): typeof MISFIT | undefined {
  if (!pass.refusesGarbled || !isRecord(args)) return undefined;
  for (const key in args) {
    const text = args[key];
    if (typeof text !== "string" || !text.includes("</")) continue;
    for (const { 0: closingTag, 1: closed, 2: opener, 3: name = "", index } of text.matchAll(NEXT_PARAMETER)) {
      if (!(opener || closed === key) || !root.fields.has(name) || getOwn(args, name) != null) continue;
      if (DOCUMENT_GOES_ON.test(text.slice(index + closingTag.length))) break;
      return refuse(`text without the markup for ${quote(name)}, which must be a key of its own`, text, pass, key);
    }
  }
  return undefined;
}
