// Compares what stands beside a tool's schemas: its approval, rules, hints and other options.
import { getOwn, type PlainObject, sameJson } from "../../runtime/json/values.js";
import { type Entry, hasUnreadInput } from "../contract/entry.js";
import { NONE } from "./schemas/describe.js";
import type { Finding, Side } from "./sides.js";
import { breaking, compatible, lessSafe, type Verdict } from "./verdicts.js";

/** The computed descriptions. `parameters.description` is none: it narrows an argument of that name. */
const DESCRIBING = /^(?:definition\.|parameters\.[^.]+\.)?(?:description|title)$/;
/** The other options that can neither refuse a call nor guard one. A change to any other is doubtful. */
const HARMLESS = /^(?:timeoutMs|strict|hints\.(?!destructive).+)$/;
/** The computed values that may hold or decide a guard. The last two are those of a hidden argument. */
const GUARDING = /^(?:needsApproval|check|toModel|hints|hints\.destructive|options|wraps|tools|value)$/;
/** The computed values that stand in place of a part of the arguments' schema. */
const SHAPING = /^(?:input|parameters|definition(?:$|\.(?:parameters|input)))/;

const UNHIDDEN = lessSafe("An argument that the model could not set is gone.");

const keysOf = (...objects: (object | undefined)[]): string[] => [
  ...new Set(objects.flatMap((object) => Object.keys(object ?? {}))),
];

const asJson = (value: unknown): string => JSON.stringify(value) ?? NONE;

/** The text of an option. Of the constants that a computed one names, it has those that the `other` side lacks. */
function textOf(key: string, { computed, options, description }: Entry, other: Entry): string {
  const [expression, ...named] = getOwn(computed, key) ?? [asJson(getOwn({ description, ...options }, key))];
  const changed = named.filter((text) => getOwn(other.computed, key)?.includes(text) === false);
  return `${expression}${changed.length > 0 ? ` where ${changed.join("; ")}` : ""}`;
}

const optionOf = (key: string, { computed, options }: Entry): unknown => getOwn(computed, key) ?? getOwn(options, key);

function verdictOnOption(key: string, isNew: boolean, isGone: boolean): Verdict {
  if (HARMLESS.test(key) || DESCRIBING.test(key) || (isNew && key === "toModel"))
    return compatible("It changes neither what is taken nor what is guarded.");
  if (isNew && key === "check") return breaking("A call that was valid may now be refused.");
  if (isNew || !GUARDING.test(key)) return breaking("Only running it can tell which calls it refuses.");
  return lessSafe(`A guard ${isGone ? "may be gone" : "has changed, and may let more through"}.`);
}

function compareApproval(old: Entry, now: Entry, hasSources: boolean): Finding[] {
  const path = "needsApproval";
  const isSameRule = !hasSources || sameJson(optionOf(path, old), optionOf(path, now));
  if (old.needsApproval === now.needsApproval && (now.needsApproval !== "by rule" || isSameRule)) return [];
  const [was, is] = [[old, now] as const, [now, old] as const].map(([entry, other]) =>
    entry.computed?.needsApproval ? textOf(path, entry, other) : `${entry.needsApproval}`,
  );
  const verdict =
    !old.needsApproval || now.needsApproval === true
      ? compatible("More calls need approval.")
      : lessSafe(`Calls that needed approval ${now.needsApproval ? "may" : "now"} run without it.`);
  return [{ path, was: `${was}`, now: `${is}`, ...verdict }];
}

/** An argument that is only renamed, or added at the end, leaves the others where a rule reads them. */
function compareRuleArguments(old: Entry, now: Entry): Finding[] {
  const [before, after] = [old, now].map(({ ruleArguments = [] }) => ruleArguments.map(asJson)) as [string[], string[]];
  if (!before.some((source, at) => after.includes(source) && after[at] !== source)) return [];
  const verdict = lessSafe("A rule takes arguments by position, so it may now judge another one.");
  return [{ path: "ruleArguments", was: before.join(", "), now: after.join(", "), ...verdict }];
}

function compareOptions(old: Entry, now: Entry): Finding[] {
  return keysOf(old.computed, old.options, now.computed, now.options).flatMap((path) => {
    const [before, after] = [optionOf(path, old), optionOf(path, now)];
    if (path === "needsApproval" || sameJson(before, after)) return [];
    const verdict = verdictOnOption(path, before === undefined, after === undefined);
    return { path, was: textOf(path, old, now), now: textOf(path, now, old), ...verdict };
  });
}

/** Against a list that was made by running the code, source text proves nothing. */
function reportUnread(old: Entry, now: Entry): Finding[] {
  const why = "It is computed, so it cannot be compared. Read the tools with --run.";
  return keysOf(old.computed, now.computed)
    .filter((path) => SHAPING.test(path) || (DESCRIBING.test(path) && path.endsWith("description")))
    .filter((path) => path !== "input" || hasUnreadInput(old) || hasUnreadInput(now))
    .map((path) => ({
      path,
      was: textOf(path, old, now),
      now: textOf(path, now, old),
      ...(DESCRIBING.test(path) ? compatible(why) : breaking(why)),
    }));
}

function compareHints(old: Side, now: Side): Finding[] {
  const [before = {}, after = {}] = [old.entry.hints, now.entry.hints] as (PlainObject | undefined)[];
  return keysOf(before, after).flatMap((key) => {
    if (sameJson(before[key], after[key])) return [];
    // A client asks by this hint. An approval that goes with it has a line of its own.
    const isListed = old.entry.needsApproval === true && now.isContract;
    const isGuard = key === "destructive" && before[key] && !isListed && now.entry.needsApproval !== true;
    const verdict = isGuard
      ? lessSafe("A client may no longer ask before it runs.")
      : compatible("A client is told something else.");
    return { path: `hints.${key}`, was: asJson(before[key]), now: asJson(after[key]), ...verdict };
  });
}

export function compareGuards(old: Side, now: Side): Finding[] {
  const [before, after] = [old.entry, now.entry];
  const hasSources = Boolean(before.kind && after.kind);
  const findings = [
    ...(old.isContract && now.isContract ? compareApproval(before, after, hasSources) : []),
    ...compareRuleArguments(before, after),
    ...(hasSources ? compareOptions(before, after) : reportUnread(before, after)),
    ...(old.isProvider || now.isProvider ? [] : compareHints(old, now)),
  ];
  const isListed = findings.some(({ path }) => path === "check");
  if (old.isContract && now.isContract && before.hasCheck !== after.hasCheck && !isListed) {
    const [was, is] = after.hasCheck ? [NONE, "a rule"] : ["a rule", NONE];
    findings.push({ path: "check", was, now: is, ...verdictOnOption("check", !before.hasCheck, !after.hasCheck) });
  }
  if (hasSources && before.needsContext !== after.needsContext) {
    const verdict = after.needsContext ? compatible("The caller must now give a context.") : UNHIDDEN;
    findings.push({
      path: "context",
      was: before.needsContext ? "needed" : NONE,
      now: after.needsContext ? "needed" : NONE,
      ...verdict,
    });
  }
  const [was = 0, is = 0] = [before.hiddenParameters, after.hiddenParameters];
  if (hasSources && is < was && !(before.needsContext && !after.needsContext))
    findings.push({ path: "hiddenParameters", was: `${was}`, now: `${is}`, ...UNHIDDEN });
  return findings;
}
