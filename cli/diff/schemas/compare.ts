// Walks two schemas side by side. It says only what differs: whether that matters depends on who sends the value.
import { entryOf } from "../../../runtime/json/maps.js";
import { typeOfValue } from "../../../runtime/json/schema-queries.js";
import { type Branch, isTighter } from "./branch.js";
import {
  describeBound,
  describeMeaning,
  describeMember,
  describeNote,
  describeRules,
  describeValues,
  NONE,
} from "./describe.js";
import { type Meaning, NOTES } from "./meaning.js";
import { findSplits, pairBranches } from "./pairing.js";
import { itemAt, keysAt, othersAt, type Place, propertyAt } from "./places.js";
import { identityOf, isExclusive, takes } from "./questions.js";
import { implies } from "./rules.js";
import { candidatesOf, objectOf, sampleOf, samplesOf } from "./samples.js";

/** A shape is an array or an object, and a value is anything else. `verdicts.ts` says what each effect means. */
export type Effect =
  | `${"lost" | "new"}${"Value" | "Shape" | "Key"}`
  | `${"lost" | "new" | "changed"}${Capitalize<(typeof NOTES)[number]>}`
  | "newType"
  | "namedKey"
  | "unnamedKey"
  | "typedKey"
  | "required"
  | "optional"
  | "tighter"
  | "looser"
  | "fewerItems"
  | "moreItems"
  | "doubtful"
  | "closed"
  | "opened"
  | "closedByName"
  | "openedByDefault";

export interface Difference {
  path: string;
  was: string;
  now: string;
  effects: Effect[];
  /** Whole values that the old schema may take, and that this difference may refuse. */
  suspects(): Iterable<unknown>;
}

type Suspects = () => Iterable<unknown>;

/** The decoder's default limit. It refuses any value that is nested more deeply. */
const DEEPEST = 256;
/** A longer list of values is shown only by what has gone and come. */
const LONGEST_SHOWN = 80;

const isShape = ({ type }: Branch): boolean => type === "object" || type === "array";

const hasTwin = (branch: Branch, others: Set<Branch>): boolean =>
  [...others].some((other) => other.type === branch.type && identityOf(other, DEEPEST) === identityOf(branch, DEEPEST));

const typesOf = ({ content }: Meaning): string[] => [
  ...[...content.choices].map(typeOfValue),
  ...content.branches.map(({ type }) => type),
];

/** The choices of one side that the other lacks. One that a `oneOf` lists but refuses is reported with the `oneOf`. */
const choicesOnlyIn = ({ content }: Meaning, other: Meaning): unknown[] =>
  [...content.choices].filter((choice) => !other.content.choices.has(choice) && !takes(other, choice));

class Comparison {
  readonly differences: Difference[] = [];
  /** A queue, so that a definition which is used twice is reported at its nearest use. */
  readonly queue: [old: Meaning, now: Meaning, place: Place][] = [];
  readonly #met = new Map<Branch, Set<Branch>>();

  report({ path, embed }: Place, was: string, now: string, effects: Effect[], values: Suspects = () => []): void {
    function* suspects(): Generator<unknown> {
      for (const value of values()) if (value !== undefined) yield embed(value);
    }
    this.differences.push({ path, was, now, effects, suspects });
  }

  meanings(old: Meaning, now: Meaning, place: Place): void {
    if (old.isCopyOf(now)) return;
    this.notes(old, now, place);
    if (old.isAny && now.isAny) return;
    const pairs = old.isAny || now.isAny ? new Map() : pairBranches(old.content.branches, now.content.branches);
    const all = [...pairs, ...findSplits(pairs, pairs.size > 0 ? now.content.branches : [])];
    this.values(old, now, all, place);
    // Where a value must fit only one alternative, a wider alternative refuses values too.
    if (isExclusive(now) && identityOf(old, DEEPEST) !== identityOf(now, DEEPEST))
      this.report(place, isExclusive(old) ? "oneOf" : "anyOf", "a changed oneOf", ["doubtful"], () => samplesOf(old));
    else if (isExclusive(old) && !isExclusive(now)) this.report(place, "oneOf", "anyOf", ["looser"]);
    for (const [before, after] of all) {
      const met = entryOf(this.#met, before, () => new Set());
      if (isShape(before) && !before.isFree && met.has(after)) continue;
      met.add(after);
      this.limits(before, after, place);
      if (before.type === "array") this.items(before, after, place);
      if (before.type === "object") this.properties(before, after, place);
    }
  }

  notes(old: Meaning, now: Meaning, place: Place): void {
    for (const keyword of NOTES) {
      const [before = [], after = []] = [old, now].map((meaning) => [
        ...new Set(meaning.notes(keyword).map((value) => describeNote(keyword, value))),
      ]);
      const gone = before.filter((text) => !after.includes(text)).join(", ");
      const come = after.filter((text) => !before.includes(text)).join(", ");
      if (!gone && !come) continue;
      const effect = `${!come ? "lost" : gone ? "changed" : "new"}${keyword[0]?.toUpperCase()}${keyword.slice(1)}`;
      this.report(place, gone || NONE, come || NONE, [effect as Effect]);
    }
  }

  /** Reports the choices and branches that only one side has. */
  values(old: Meaning, now: Meaning, pairs: [Branch, Branch][], place: Place): void {
    const [paired, kept] = [new Set(pairs.map(([before]) => before)), new Set(pairs.map(([, after]) => after))];
    const [lostChoices, newChoices] = [choicesOnlyIn(old, now), choicesOnlyIn(now, old)];
    const lost = now.isAny ? [] : old.content.branches.filter((branch) => !paired.has(branch));
    const added = old.isAny ? [] : now.content.branches.filter((branch) => !kept.has(branch) && !hasTwin(branch, kept));
    const oldTypes = new Set(typesOf(old));
    const found: Partial<Record<Effect, unknown>> = {
      lostValue: lostChoices.length + lost.length,
      lostShape: lost.some(isShape),
      newValue: newChoices.length + added.length,
      newShape: added.some(isShape),
      newType: !now.isAny && typesOf(now).some((type) => !oldTypes.has(type)),
    };
    const effects = (Object.keys(found) as Effect[]).filter((effect) => found[effect]);
    if (effects.length === 0) return;
    const whole = [describeMeaning(old), describeMeaning(now)];
    const [was = "", is = ""] =
      whole.every(({ length }) => length <= LONGEST_SHOWN) || old.isAny || now.isAny
        ? whole
        : [describeValues(lostChoices, lost), describeValues(newChoices, added)];
    this.report(place, was, is, effects, function* () {
      yield* lostChoices;
      for (const branch of lost) yield* candidatesOf(branch);
    });
  }

  limits(old: Branch, now: Branch, place: Place): void {
    const report = (was: string, is: string, isNarrower: boolean, near?: number, looser: Effect = "looser"): void =>
      this.report(place, was, is, [isNarrower ? "tighter" : looser], function* () {
        for (const value of candidatesOf(old, near)) if (value !== undefined && !now.takes(value)) yield value;
        yield* candidatesOf(old);
      });
    if (old.isInteger !== now.isInteger) report(describeValues([], [old]), describeValues([], [now]), now.isInteger);
    for (const [before, after, side] of [[old.min, now.min, -1] as const, [old.max, now.max, 1] as const]) {
      const isNarrower = isTighter(after, before, side);
      if (!isNarrower && !isTighter(before, after, side)) continue;
      const beyond = after.isExclusive ? after.value : side * Math.min(side * after.value + 1, side * before.value);
      const looser = old.type !== "array" ? "looser" : side < 0 ? "fewerItems" : "moreItems";
      report(describeBound(before), describeBound(after), isNarrower, beyond, looser);
    }
    for (const keyword of new Set([...old.rules, ...now.rules].map((rule) => rule.keyword))) {
      const [before = [], after = []] = [old, now].map(({ rules }) => rules.filter((rule) => rule.keyword === keyword));
      const gone = before.filter(({ id }) => !after.some((rule) => rule.id === id));
      const come = after.filter(({ id }) => !before.some((rule) => rule.id === id));
      // Only `patternProperties` allows values, so only its loss can refuse any.
      const isNarrower =
        keyword === "patternProperties" || come.some((rule) => !before.some((each) => implies(each, rule)));
      if (gone.length + come.length > 0) report(describeRules(gone), describeRules(come), isNarrower);
    }
  }

  items(old: Branch, now: Branch, place: Place): void {
    const rest = Math.max(old.prefixLength, now.prefixLength);
    for (let index = 0; index <= rest && index < Math.min(old.max.value, now.max.value); index++)
      this.queue.push([old.item(index), now.item(index), itemAt(place, old, index, index === rest)]);
  }

  properties(old: Branch, now: Branch, place: Place): void {
    for (const key of new Set([...old.properties().keys(), ...now.properties().keys()]))
      this.property(old, now, key, place);
    const refusesNamedKey = (): boolean =>
      [...old.properties().keys()].some((key) => takes(old.keys(), key, true) && !takes(now.keys(), key));
    if (!old.keys().isCopyOf(now.keys()) && (!old.others().isEmpty || refusesNamedKey()))
      this.queue.push([old.keys(), now.keys(), keysAt(place, old)]);
    this.otherKeys(old, now, place);
  }

  property(old: Branch, now: Branch, key: string, place: Place): void {
    const [before, after] = [old.member(key), now.member(key)];
    const at = propertyAt(place, old, key);
    const isNowRequired = after.isRequired && !before.isRequired;
    const report = (effect: Effect): void =>
      this.report(
        { ...place, path: at.path },
        describeMember(before),
        describeMember(after),
        isNowRequired ? ["required", effect] : [effect],
        function* () {
          const { [key]: _, ...rest } = objectOf(old) ?? {};
          if (isNowRequired) yield rest;
          for (const value of samplesOf(before.meaning)) yield { ...rest, [key]: value };
        },
      );
    if (before.meaning.isEmpty) {
      if (isNowRequired || !after.meaning.isEmpty) report("newKey");
    } else if (after.meaning.isEmpty) report("lostKey");
    else if (!before.isNamed && before.meaning.isAny && !after.meaning.isAny) report("typedKey");
    else if (!after.isNamed && after.meaning.isAny) report("unnamedKey");
    else {
      if (before.isNamed !== after.isNamed) report(after.isNamed ? "namedKey" : "unnamedKey");
      else if (before.isRequired !== after.isRequired) report(after.isRequired ? "required" : "optional");
      this.queue.push([before.meaning, after.meaning, at]);
    }
  }

  otherKeys(old: Branch, now: Branch, place: Place): void {
    const [before, after] = [old.others(), now.others()];
    const at = othersAt(place, old);
    const shown = (branch: Branch): string =>
      branch.isOpenByDefault ? "unstated" : branch.others().isEmpty ? "refused" : describeMeaning(branch.others());
    const report = (effect: Effect): void =>
      this.report(at, `other keys ${shown(old)}`, `other keys ${shown(now)}`, [effect], () => [sampleOf(before) ?? 1]);
    if (!before.isEmpty && !after.isEmpty) this.queue.push([before, after, at]);
    else if (before.isEmpty !== after.isEmpty) report(after.isEmpty ? "closed" : "opened");
    else if (old.isOpenByDefault !== now.isOpenByDefault)
      report(old.isOpenByDefault ? "closedByName" : "openedByDefault");
  }
}

/** Every difference between two schemas. `path` names their root. */
export function compareSchemas(old: Meaning, now: Meaning, path: string): Difference[] {
  const comparison = new Comparison();
  comparison.queue.push([old, now, { path, embed: (value) => value }]);
  for (const [before, after, place] of comparison.queue) comparison.meanings(before, after, place);
  return comparison.differences;
}
