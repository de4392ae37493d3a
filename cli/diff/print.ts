// A report as lines for a terminal, or as Markdown for a pull request.
import { cutText } from "../../runtime/json/values.js";
import { visible } from "../process/output.js";
import type { Report } from "./compare-lists.js";
import { type Change, SEVERITIES } from "./verdicts.js";

const LONGEST_VALUE = 160;
const LONGEST_CALL = 400;
/** How much of the text that both sides share is shown before and after what differs. */
const CONTEXT = 24;

const clipped = (text: string, length: number): string => (text.length > length ? `${cutText(text, length)}…` : text);

/** Of two long texts, the parts that differ. */
function excerpts({ was, now }: Change): string[] {
  if (was.length <= LONGEST_VALUE && now.length <= LONGEST_VALUE) return [was, now];
  const [a, b] = [[...was], [...now]];
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (end < shorter - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [from, cut] = [Math.max(0, start - CONTEXT), Math.max(0, end - CONTEXT)];
  return [a, b].map((text) =>
    clipped(`${from ? "…" : ""}${text.slice(from, text.length - cut).join("")}${cut ? "…" : ""}`, LONGEST_VALUE),
  );
}

/** One line. `quote` sets apart each text that came from the files. */
function lineOf(change: Change, quote: (text: string) => string): string {
  const { tool, path, why, call } = change;
  const [was, now] = excerpts(change).map(quote);
  const example = call === undefined ? "" : ` This used to work: ${quote(clipped(JSON.stringify(call), LONGEST_CALL))}`;
  return visible(`${quote(tool)}${path && ` ${quote(path)}`}: ${was} → ${now}. ${why}${example}`);
}

function summaryOf({ changes, tokens: { was, now } }: Report): string {
  const counts = SEVERITIES.map((each) => `${changes.filter(({ severity }) => severity === each).length} ${each}`);
  const growth = `${now < was ? "" : "+"}${now - was}`;
  return `${changes.length > 0 ? counts.join(", ") : "No changes"}. Tokens: about ${was} → ${now} (${growth}).`;
}

export function toText(report: Report): string {
  const lines = report.changes.map((change) => `${change.severity.padEnd(10)}  ${lineOf(change, (text) => text)}`);
  return `${[...lines, summaryOf(report)].join("\n")}\n`;
}

/** Inside a code span, a description can hold no link, image, mention or HTML. */
function codeSpan(text: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

export function toMarkdown(report: Report): string {
  const sections = SEVERITIES.flatMap((severity) => {
    const changes = report.changes.filter((change) => change.severity === severity);
    const list = changes.map((change) => `- ${lineOf(change, codeSpan)}`).join("\n");
    return list ? `**${severity.replace(/./, (letter) => letter.toUpperCase())}**\n\n${list}` : [];
  });
  return `${["### Changes to tools", summaryOf(report), ...sections].join("\n\n")}\n`;
}
