// What a model is told about a refused call.

import { cutText, isObject, isPlain, isRounded, RoundedNumber } from "../json/values.js";
import { nearest } from "./spelling.js";
import { type Path, refusal, type ToolError, type ToolIssue } from "./tool-error.js";

const MAX_LISTED = 50;

export const quote = (value: unknown): string => JSON.stringify(value);

const shorten = (text: string, length: number): string => (text.length > length ? `${cutText(text, length)}…` : text);

export const listValues = (values: unknown[]): string =>
  values.slice(0, MAX_LISTED).map(quote).join(", ") + (values.length > MAX_LISTED ? ", …" : "");

/** Names a value without dumping it. */
export function describeValue(value: unknown, length: number): string {
  if (value === undefined) return "nothing";
  if (typeof value === "string") return quote(shorten(value, length));
  const digits = value instanceof RoundedNumber ? value.digits : typeof value === "number" && isRounded(value) && value;
  if (digits) return `${shorten(String(digits), length)} (too many digits to be exact)`;
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (isObject(value) && isPlain(value)) return "an object";
  return value === null || /^(number|boolean)/.test(typeof value) ? String(value) : "a value that is not JSON";
}

const suggest = (name: string | undefined): string => (name ? ` Did you mean ${quote(name)}?` : "");

function pathText(path: Path): string {
  const steps = path.map((key) => (/^(?!\d)[\w$]{1,100}$/.test(`${key}`) ? `.${key}` : `[${describeValue(key, 100)}]`));
  return steps.join("").replace(/^\./, "") || "arguments";
}

export const issueText = (issue: ToolIssue): string =>
  `expected ${issue.expected}, received ${issue.received}.${suggest(issue.suggestion)}`;

/** Lists up to `limit` issues, and says so if `found` has more. */
export function invalidArguments(found: ToolIssue[], limit = Infinity): ToolError {
  const issues = found.slice(0, limit);
  const lines = issues.map((issue) => `\n- ${pathText(issue.path)}: ${issueText(issue)}`).join("");
  const more = found.length > limit ? "\n- and more." : "";
  return refusal(`Invalid arguments. Fix these and try again:${lines}${more}`, {
    code: "invalid_arguments",
    issues,
  });
}

export const unknownTool = (name: unknown, names: string[]): ToolError =>
  refusal(
    `Unknown tool ${describeValue(name, 100)}.${suggest(nearest(name, names))} Tools: ${listValues(names) || "none"}.`,
    { code: "unknown_tool" },
  );

export const truncated = (): ToolError =>
  refusal("The call was cut off and did not run. Send it again in full.", { code: "truncated" });

export const denied = (): ToolError => refusal("The call was not approved and did not run.", { code: "denied" });
