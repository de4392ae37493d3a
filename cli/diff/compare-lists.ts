import { entryOf } from "../../runtime/json/maps.js";
import { portableName } from "../../runtime/tools/names.js";
import { estimateTokens } from "../../transformer/tokens.js";
import { type Entry, isToolEntry } from "../contract/entry.js";
import { explained } from "../process/errors.js";
import { argumentsOf, compareArguments } from "./arguments.js";
import { compareGuards } from "./guards.js";
import { compareResults } from "./results.js";
import { describeNote, NONE } from "./schemas/describe.js";
import { sampleOf } from "./schemas/samples.js";
import type { Finding, Side } from "./sides.js";
import type { ToolList } from "./tool-list.js";
import {
  breaking,
  bySeverity,
  type Change,
  compatible,
  LOST_DESCRIPTION,
  lessSafe,
  TOLD_MORE,
  TOLD_OTHERWISE,
} from "./verdicts.js";

export interface Report {
  /** The worst first. */
  changes: Change[];
  /** About how many tokens all the definitions cost. */
  tokens: { was: number; now: number };
}

/** Of several tools with one name, an old one is compared with this many new ones, to find the nearest. */
const MOST_RIVALS = 20;
/** A tool is taken for a renamed one only if none has its very name. */
const RENAMING_COST = 1e9;

function compareDescriptions({ entry: old }: Side, { entry: now }: Side): Finding[] {
  const [was = "", is = ""] = [old, now].map(({ description }) =>
    description?.trim() ? describeNote("description", description).replace("description ", "") : NONE,
  );
  const isComputed = [old, now].some(({ computed }) => computed?.description ?? computed?.["definition.description"]);
  if (was === is || isComputed) return [];
  const verdict = is === NONE ? LOST_DESCRIPTION : was === NONE ? TOLD_MORE : TOLD_OTHERWISE;
  return [{ path: "description", was, now: is, ...verdict }];
}

function compareNames({ entry: old, isProvider }: Side, { entry: now, ...side }: Side): Finding[] {
  // A provider is given each name in the form that it allows.
  const [was, is] = [old, now].map(({ name }) => (isProvider || side.isProvider ? portableName(name) : name));
  const verdict = breaking("A call by the old name is refused.");
  return was === is ? [] : [{ path: "name", was: old.name, now: now.name, ...verdict }];
}

function compareTools(old: Side, now: Side): Change[] {
  const comparisons = [compareNames, compareGuards, compareArguments, compareResults, compareDescriptions];
  const tool = old.entry.name;
  const compare = (): Finding[] => comparisons.flatMap((each) => each(old, now));
  const lines = new Map<string, Change>();
  // Several branches of a union may have changed in the same way.
  for (const found of explained(compare, tool))
    entryOf(lines, JSON.stringify([found.path, found.was, found.now, found.why]), () => ({ tool, ...found }));
  return [...lines.values()];
}

const costOf = (changes: Change[]): number => (changes[0]?.path === "name" ? RENAMING_COST : 0) + changes.length;

/** Compares the tools that share a name. Those that are unchanged are paired first, and then the nearest. */
function compareNamesakes(olds: Side[], news: Side[]): Change[] {
  const unpaired = new Map<string, Side[]>();
  const textOf = ({ entry, isContract }: Side): string => JSON.stringify([entry, isContract]);
  for (const side of news) entryOf(unpaired, textOf(side), () => []).push(side);
  const left = new Set(olds.filter((side) => !unpaired.get(textOf(side))?.pop()));
  const right = new Set([...unpaired.values()].flat());

  const changes: Change[] = [];
  while (left.size > 0 && right.size > 0) {
    const [before = [], after = []] = [left, right].map((sides) => [...sides].slice(0, MOST_RIVALS));
    const pairs = before.flatMap((old) => after.map((now) => ({ old, now, found: compareTools(old, now) })));
    for (const { old, now, found } of pairs.sort((a, b) => costOf(a.found) - costOf(b.found)))
      if (left.has(old) && right.delete(now) && left.delete(old)) for (const each of found) changes.push(each);
  }
  for (const side of left) {
    const { entry } = side;
    const verdict =
      entry.kind === "hidden"
        ? lessSafe("A model may now set this argument.")
        : { ...breaking("It is gone, or renamed."), call: sampleOf(argumentsOf(side)) };
    changes.push({
      tool: entry.name,
      path: "",
      was: entry.kind ?? "tool",
      now: NONE,
      ...verdict,
    });
  }
  for (const { entry } of right) {
    const why = entry.needsApproval === false ? "It is new, and needs no approval." : "It is new.";
    const verdict =
      entry.kind === "hidden" ? breaking("A call that gives this argument is now refused.") : compatible(why);
    changes.push({ tool: entry.name, path: "", was: NONE, now: entry.kind ?? "tool", ...verdict });
  }
  return changes;
}

const tokensOf = ({ entries }: ToolList): number =>
  entries.reduce(
    (sum, { kind, name, description, parameters }) =>
      isToolEntry({ kind }) ? sum + estimateTokens({ name, description, parameters }) : sum,
    0,
  );

export function compareLists(old: ToolList, now: ToolList): Report {
  // Only a contract has entries that are no tools.
  const isShared = (entry: Entry): boolean => isToolEntry(entry) || (old.kind === "contract" && now.kind === old.kind);
  // `get_weather` is compared with `getWeather`, so that a new spelling does not hide what else has changed.
  const keyOf = ({ kind = "tool", name }: Entry): string =>
    kind + portableName(name).replace(/[-_]/g, "").toLowerCase();

  const groups = new Map<string, Side[][]>();
  for (const [index, { kind, entries }] of [old, now].entries()) {
    for (const entry of entries.filter(isShared)) {
      const sides = entryOf(groups, keyOf(entry), (): Side[][] => [[], []]);
      sides[index]?.push({ entry, isContract: kind === "contract", isProvider: kind === "provider" });
    }
  }
  const changes = [...groups.values()].flatMap(([olds = [], news = []]) => compareNamesakes(olds, news));
  return { changes: changes.sort(bySeverity), tokens: { was: tokensOf(old), now: tokensOf(now) } };
}
