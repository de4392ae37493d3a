// What a model is told about a refused call.

import { cutText, isObject, isPlain, isRounded } from "../json/values.js";
import { type Path, ToolError, type ToolIssue } from "./tool-error.js";

const MAX_LISTED = 50;

export const quote = (value: unknown): string => JSON.stringify(value);

const shorten = (text: string, length: number): string => (text.length > length ? `${cutText(text, length)}…` : text);

export const listValues = (values: unknown[]): string =>
  values.slice(0, MAX_LISTED).map(quote).join(", ") + (values.length > MAX_LISTED ? ", …" : "");

/** Names a value without dumping it. */
export function describeValue(value: unknown, length: number): string {
  if (value === undefined) return "nothing";
  if (typeof value === "string") return quote(shorten(value, length));
  // The parser leaves a number that it cannot read exactly as a symbol of its digits.
  if (typeof value === "symbol" || (typeof value === "number" && isRounded(value))) {
    return `${shorten(String(typeof value === "symbol" ? value.description : value), length)} (too many digits to be exact)`;
  }
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (isObject(value) && isPlain(value)) return "an object";
  return value === null || /^(number|boolean)/.test(typeof value) ? String(value) : "a value that is not JSON";
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const letter of a) {
    const above = row;
    let left = Infinity;
    row = above.map((cost, index) => {
      left = Math.min(cost + 1, left + 1, (above[index - 1] ?? Infinity) + (letter === b[index - 1] ? 0 : 1));
      return left;
    });
  }
  return row[b.length] as number;
}

/** The candidate that was most likely meant, if any is near. */
export function nearest(given: unknown, candidates: unknown[]): string | undefined {
  if (typeof given !== "string" || given.length > 100) return undefined;
  const typed = given.toLowerCase();
  let best: string | undefined;
  let least = 0.51;
  for (const candidate of candidates) {
    if (typeof candidate !== "string") continue;
    const known = candidate.toLowerCase();
    let distance = editDistance(typed, known) / Math.max(typed.length, known.length);
    // One name within the other, as in `amount_cents` for `amount`.
    if (distance < 0.85 && (typed.includes(known) || known.includes(typed))) distance /= 2;
    // A slip seldom changes the first letter: "lost" is no misspelling of "closed".
    else if (typed[0] !== known[0]) distance += 0.1;
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

const suggest = (name: string | undefined): string => (name ? ` Did you mean ${quote(name)}?` : "");

function pathText(path: Path): string {
  const steps = path.map((key) => (/^(?!\d)[\w$]{1,100}$/.test(`${key}`) ? `.${key}` : `[${describeValue(key, 100)}]`));
  return steps.join("").replace(/^\./, "") || "arguments";
}

export const issueText = (issue: ToolIssue): string =>
  `expected ${issue.expected}, received ${issue.received}.${suggest(issue.suggestion)}`;

/** `found` holds one issue more than `limit` where there are others. */
export function invalidArguments(found: ToolIssue[], limit = Infinity): ToolError {
  const issues = found.slice(0, limit);
  const lines = issues.map((issue) => `\n- ${pathText(issue.path)}: ${issueText(issue)}`).join("");
  const more = found.length > limit ? "\n- and more." : "";
  return new ToolError(`Invalid arguments. Fix these and try again:${lines}${more}`, {
    code: "invalid_arguments",
    issues,
  });
}

export const unknownTool = (name: unknown, names: string[]): ToolError =>
  new ToolError(
    `Unknown tool ${describeValue(name, 100)}.${suggest(nearest(name, names))} Tools: ${listValues(names) || "none"}.`,
    { code: "unknown_tool" },
  );

export const truncated = (): ToolError =>
  new ToolError("The call was cut off and did not run. Send it again in full.", { code: "truncated" });

export const denied = (): ToolError => new ToolError("The call was not approved and did not run.", { code: "denied" });
