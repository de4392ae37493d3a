// Tells tags from the at-signs of prose, such as `@acme/cli`, `admin@example.com` and a decorator in an example.
import { isGuard, isOwnTag, meaningOf } from "./names.js";

const NAME = /[A-Za-z]+(?:[-_][A-Za-z]+)*/.source;
const AT_LINE_START = new RegExp(`^\\s*@(${NAME})(.{0,2})`);

const QUOTED = /`[^`]*`|"(?:[^"\\]|\\.)*"/.source;
/** Within a line, these are tags after the end of a sentence. */
const BLOCK_TAGS = /@(?:param|returns?|deprecated|example|description|name|title|note|warning|throws|internal)\s/
  .source;
/** Within a line, these are tags where nothing but another tag follows. */
const CLOSING_TAGS = [
  /m(?:in|ax)\s+[-+.\d]\S*/,
  /(?:readOnly|idempotent|openWorld)(?:\s+(?:true|false))?/,
  /integer|uniqueItems|internal|hidden|ignore|type\s+integer/,
  /format[\s:=(]+[a-z][a-z\d-]*[.,)]*/,
  /pattern[\s:=(]+(?:\^.*\$\)?|(?=\S*[\^$[\\])\S+)/,
  /default(?:Value)?\s+(?:-?[\d.]*\d|true|false|null|"(?:[^"\\]|\\.)*"|'[^']*'|\[.*\]|\{.*\})/,
]
  .map((pattern) => pattern.source)
  .join("|");

function tagsWithinLine(afterParameterTag: string): RegExp {
  const certain = [
    `@(?:${CLOSING_TAGS})(?=[.)]*\\s*$|\\s+@)`,
    `(?<=[.!?]\\s|[。！？])${BLOCK_TAGS}`,
    `@(?:param|returns?)\\s${afterParameterTag}`,
  ];
  return new RegExp(`${QUOTED}|(?<=[\\s。！？(])(${certain.join("|")})|(?<![\\w\\\\/@])@(${NAME})`, "g");
}
const WITHIN_LINE = tagsWithinLine("(?=\\{|\\S+ - )");
/** A comment of one line has nowhere else to put its tags. */
const WITHIN_ONLY_LINE = tagsWithinLine("");

/** As in `@MaxLength(5)`. */
const isDecorator = (spelling: string, rest: string): boolean => /^[A-Z]/.test(spelling) && rest.startsWith("(");

/** Whether a word within a line is `@destructive`, or a bound with its number, however it is spelled. */
function isGuardWithinLine(spelling: string, rest: string): boolean {
  const name = meaningOf(spelling);
  if (isDecorator(spelling, rest)) return false;
  if (name === "destructive") return !/^(?:\/|\.\w)/.test(rest);
  // "@max 5" also reads as "at most five".
  return spelling.length > 3 && isGuard({ name }) && /^(?:m|exclusive)/.test(name) && /^[\s:=(]+[-+.]?\d/.test(rest);
}

function startsWithTag(line: string, isIndented: boolean): boolean {
  const [, spelling, rest = ""] = AT_LINE_START.exec(line) ?? [];
  if (!spelling) return /^\s*@ destructive\b/i.test(line);
  // An indented line is code or part of a list, as in CSS's `@media print`, unless the tag is one that must not be lost.
  if (isIndented && !isOwnTag(spelling)) return false;
  if (/^:?[\s{]|^:?$/.test(rest)) return true;
  // Punctuation may follow a guard, but `@internal/db` is a package.
  return isGuard({ name: meaningOf(spelling) }) && !isDecorator(spelling, rest) && !/^(?:\/|\.\w)/.test(rest);
}

/** Where tags begin in one line of a comment. */
export function tagStarts(line: string, isOnlyLine: boolean, isIndented: boolean): number[] {
  const at = line.indexOf("@");
  if (at < 0) return [];
  const first = startsWithTag(line, isIndented) ? at : -1;
  if (first === at && !line.includes("@", at + 1)) return [first];
  const later = [...line.matchAll(isOnlyLine ? WITHIN_ONLY_LINE : WITHIN_LINE)].filter(
    ({ 0: whole, 1: certain, 2: spelling, index }) =>
      index > first && (certain || (spelling && isGuardWithinLine(spelling, line.slice(index + whole.length)))),
  );
  return [...(first < 0 ? [] : [first]), ...later.map(({ index }) => index)];
}
