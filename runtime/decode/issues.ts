import { describeValue, listValues } from "../errors/messages.js";
import { nearest } from "../errors/spelling.js";
import type { Path } from "../errors/tool-error.js";
import { getOwn, type PlainObject } from "../json/values.js";
import { ANY, INTEGER, KINDS, NUMBER } from "./kinds.js";
import { MISFIT, wantsIssues } from "./pass.js";
import type { Node, Pass } from "./types.js";
import { indexUnion } from "./union-index.js";

function describeNode(node: Node): string {
  if (node.anyOf) return [...new Set(indexUnion(node).branches.map(describeNode))].join(" or ");
  if (node.choices) return (node.choices.size > 1 ? "one of " : "") + listValues([...node.choices]);
  if (node.kinds === ANY && node.rules.length === 0) return "a JSON value";
  const types = Object.entries(KINDS).filter(
    ([, kinds]) => (node.kinds & (kinds === INTEGER ? NUMBER : kinds)) === kinds,
  );
  const phrases = types.map(([type, kinds]) => {
    const details = node.rules.filter((rule) => rule.kinds & kinds).map((rule) => rule.text);
    if (type === "object" && node.required.length > 0) details.push(`with ${listValues(node.required)}`);
    const article = type === "null" ? "" : /^[aio]/.test(type) ? "an " : "a ";
    return article + type + (details.length ? ` (${details.join(", ")})` : "");
  });
  return phrases.join(" or ");
}

/** The path to a value, as the model saw it. */
function shownPath({ log, path: here }: Pass, ...keys: Path): Path {
  const path = [...here, ...keys];
  return log?.restorer?.path?.(path) ?? path;
}

function report(pass: Pass, keys: Path, expected: string, received: string, suggestion?: string): void {
  pass.log?.issues.push({ path: shownPath(pass, ...keys), expected, received, ...(suggestion && { suggestion }) });
}

/** Reports that the current value, or its property, is not what `node` describes. */
export function misfit(node: Node, value: unknown, pass: Pass, ...keys: Path): typeof MISFIT {
  if (wantsIssues(pass)) {
    const suggestion = nearest(value, [...(node.choices ?? [])], false);
    report(pass, keys, describeNode(node), describeValue(value, pass.limits.receivedLength), suggestion);
  }
  return MISFIT;
}

/** Reports a problem that the value's node does not describe. */
export function refuse(expected: string, value: unknown, pass: Pass, ...keys: Path): typeof MISFIT {
  report(pass, keys, expected, describeValue(value, pass.limits.receivedLength));
  return MISFIT;
}

const PLACEHOLDER = /^(\W?|n\/?a|none|null|nil|undefined|unknown|any|tbd|not \w+)$/i;

/** Adds to the last issue, which is an optional property's. Otherwise a model that sent "n/a" just tries "none". */
export function offerToOmit(value: unknown, { log }: Pass): void {
  const issue = log?.issues.at(-1);
  if (issue && typeof value === "string" && PLACEHOLDER.test(value))
    issue.expected += " (optional: it may be left out)";
}

export function unknownKey(node: Node, object: PlainObject, key: string, pass: Pass): typeof MISFIT {
  if (wantsIssues(pass)) {
    const shown = (name: string): unknown => shownPath(pass, name).at(-1);
    const keys = [...node.fields.keys()];
    const allowed = [
      keys.length > 0 && `one of the keys ${listValues(keys.map(shown))}`,
      node.others && node.otherKeys && `a key that is ${describeNode(node.otherKeys)}`,
    ];
    const unused = [...keys, ...(node.otherKeys?.choices ?? [])].map(String);
    const suggestion = nearest(key, unused.filter((name) => getOwn(object, name) === undefined).map(shown));
    report(pass, [key], allowed.filter(Boolean).join(" or ") || "no keys", "an unknown key", suggestion);
  }
  return MISFIT;
}
