// Tells which branch of a new union each old branch has become. A poor choice only reports more changes than there are:
// whatever the pairs, each old branch is compared with one new branch, or is reported as gone.
import { entryOf } from "../../../runtime/json/maps.js";
import { type Branch, isTighter } from "./branch.js";
import { differInTag, identityOf } from "./questions.js";

/** Branches that agree to this depth are taken for each other. */
const DEPTH = 6;
/** What a difference that refuses values costs, beside one that may not. */
const REFUSAL = 100;

function distance(old: Branch, now: Branch): number {
  const refusals = [
    now.isInteger && !old.isInteger,
    isTighter(now.min, old.min, -1),
    isTighter(now.max, old.max, 1),
    ...now.rules.map(({ id }) => !old.rules.some((rule) => rule.id === id)),
    ...[...now.required()].map((key) => !old.required().has(key)),
    ...[...old.properties().keys()].map((key) => !now.properties().has(key)),
  ];
  const members = [...now.properties()].map(([key, meaning]) => [old.properties().get(key), meaning]);
  const differing = [[old.item(0), now.item(0)], ...members].filter(
    ([a, b]) => !a || !b || identityOf(a, DEPTH - 1) !== identityOf(b, DEPTH - 1),
  );
  return REFUSAL * refusals.filter(Boolean).length + differing.length;
}

/** Gives each old branch that lives on, with the new branch that stands for it. */
export function pairBranches(olds: Branch[], news: Branch[]): Map<Branch, Branch> {
  const pairs = new Map<Branch, Branch>();
  for (const type of new Set(olds.map((branch) => branch.type))) {
    const [before = [], after = []] = [olds, news].map((branches) => branches.filter((each) => each.type === type));
    if (before.length === 1 && after.length === 1) pairs.set(before[0] as Branch, after[0] as Branch);
    else pairSeveral(before, after, pairs);
  }
  return pairs;
}

/** The further new branches that an old one has been split into, as when `{ type: "a" | "b" }` gets one for each type. */
export function findSplits(pairs: Map<Branch, Branch>, news: Branch[]): [old: Branch, now: Branch][] {
  const paired = new Set(pairs.values());
  const keysOf = (branch: Branch): string => JSON.stringify([...branch.properties().keys()].sort());
  const isSplit = (now: Branch, [old, first]: [Branch, Branch]): boolean =>
    old.type === "object" && keysOf(old) === keysOf(now) && differInTag(first, now) && !differInTag(old, now);
  return news.flatMap((now): [Branch, Branch][] => {
    const [old] = (now.type === "object" && !paired.has(now) && [...pairs].find((pair) => isSplit(now, pair))) || [];
    return old ? [[old, now]] : [];
  });
}

function pairSeveral(olds: Branch[], news: Branch[], pairs: Map<Branch, Branch>): void {
  const twins = new Map<number, Branch[]>();
  for (const branch of news) entryOf(twins, identityOf(branch, DEPTH), () => []).push(branch);
  for (const old of olds) {
    const alike = twins.get(identityOf(old, DEPTH)) ?? [];
    const twin = alike.length > 1 ? alike.shift() : alike[0];
    if (twin) pairs.set(old, twin);
  }
  const unchanged = new Set(pairs.values());
  for (const old of olds.filter((branch) => !pairs.has(branch))) {
    const [nearest] = news
      .filter((now) => !differInTag(old, now))
      .map((now) => ({ now, cost: distance(old, now) + (unchanged.has(now) ? REFUSAL / 2 : 0) }))
      // A branch that is another's twin stands for this one too only if it is likely to take all of its values.
      .filter(({ now, cost }) => cost < REFUSAL || !unchanged.has(now))
      .sort((a, b) => a.cost - b.cost);
    if (nearest) pairs.set(old, nearest.now);
  }
}
