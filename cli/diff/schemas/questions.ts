// Questions about meanings: what they take, whether two are the same, and whether a value could fit both.
import { entryOf } from "../../../runtime/json/maps.js";
import { fingerprint, isRecord } from "../../../runtime/json/values.js";
import { createNumbering } from "../../../transformer/memoise.js";
import type { Branch } from "./branch.js";
import type { Meaning } from "./meaning.js";

function branchTakes(branch: Branch, value: unknown, inDoubt: boolean): boolean {
  if (!branch.takes(value, inDoubt)) return false;
  if (Array.isArray(value)) return value.every((item, index) => takes(branch.item(index), item, inDoubt));
  if (!isRecord(value)) return true;
  const fits = ([key, each]: [string, unknown]): boolean => {
    const { meaning, isNamed } = branch.member(key);
    const isUnchecked = !isNamed && (branch.isOpenByDefault || !branch.isCheckable);
    return takes(branch.keys(), key, inDoubt) && (isUnchecked || takes(meaning, each, inDoubt));
  };
  return [...branch.required()].every((key) => Object.hasOwn(value, key)) && Object.entries(value).every(fits);
}

/** Whether a value fits. `inDoubt` is the answer where that depends on a rule that has no test. */
export function takes(meaning: Meaning, value: unknown, inDoubt = false): boolean {
  const { choices, branches } = meaning.content;
  const fitsTwice = (members: Meaning[]): boolean => members.filter((each) => takes(each, value, true)).length > 1;
  return (
    (choices.has(value) || branches.some((branch) => branchTakes(branch, value, inDoubt))) &&
    (inDoubt || !isExclusive(meaning) || !meaning.content.oneOfs.some(fitsTwice))
  );
}

const mayTake = (branches: Branch[], choice: unknown): boolean => branches.some((branch) => branch.takes(choice, true));

/** True only if no value fits both. It does not look into objects. */
function areApart({ content: a }: Meaning, { content: b }: Meaning): boolean {
  return (
    ![...a.choices].some((choice) => b.choices.has(choice) || mayTake(b.branches, choice)) &&
    ![...b.choices].some((choice) => mayTake(a.branches, choice)) &&
    !a.branches.some(({ type }) => b.branches.some((other) => other.type === type))
  );
}

/** Whether a key that one object requires has no value that the other takes too, as a union's tag has none. */
export function differInTag(a: Branch, b: Branch): boolean {
  return [...a.required(), ...b.required()].some((key) => {
    const [first, second] = [a.properties().get(key), b.properties().get(key)];
    return first && second && areApart(first, second);
  });
}

const forbidsKeyOf = (a: Branch, b: Branch): boolean =>
  !a.isOpenByDefault &&
  a.isCheckable &&
  a.others().isEmpty &&
  [...b.required()].some((key) => !a.properties().has(key));

const mayOverlap = (a: Branch, b: Branch): boolean =>
  a.type === b.type && !(a.type === "object" && (differInTag(a, b) || forbidsKeyOf(a, b) || forbidsKeyOf(b, a)));

const exclusives = new WeakMap<Meaning, boolean>();

/** Whether a `oneOf` may refuse a value for fitting twice. If not, it means no more than `anyOf`. */
export function isExclusive(meaning: Meaning): boolean {
  const { choices, branches, repeatsChoice, oneOfs } = meaning.content;
  const hasOverlap = (): boolean =>
    repeatsChoice ||
    [...choices].some((choice) => mayTake(branches, choice)) ||
    branches.some((a, index) => branches.slice(0, index).some((b) => mayOverlap(a, b)));
  return oneOfs.length > 0 && entryOf(exclusives, meaning, hasOverlap);
}

const numberOf = createNumbering();
const identities = new WeakMap<Meaning | Branch, Map<number, number>>();

function partsOfBranch(branch: Branch, depth: number): unknown[] {
  const { type, isInteger, min, max, rules } = branch;
  const own = [type, isInteger, min.value, min.isExclusive, max.value, max.isExclusive, ...rules.map(({ id }) => id)];
  const below = (meaning: Meaning): number => identityOf(meaning, depth - 1);
  if (depth === 0) return own;
  if (type === "array")
    return [...own, ...Array.from({ length: branch.prefixLength + 1 }, (_, index) => below(branch.item(index)))];
  if (type !== "object") return own;
  const properties = [...branch.properties()].map(([key, each]) => [key, branch.required().has(key), below(each)]);
  return [
    ...own,
    branch.isOpenByDefault,
    below(branch.others()),
    below(branch.keys()),
    ...properties.map(fingerprint).sort(),
  ];
}

function partsOfMeaning(meaning: Meaning, depth: number): unknown[] {
  if (meaning.isAny) return [];
  const { choices, branches } = meaning.content;
  const oneOfs = depth > 0 && isExclusive(meaning) ? meaning.content.oneOfs : [];
  return [
    [...choices].map(fingerprint).sort(),
    branches.map((branch) => identityOf(branch, depth)).sort(),
    oneOfs.map((members) => members.map((member) => identityOf(member, depth - 1)).sort()).sort(),
  ];
}

/** A number that two schemas share only if they take the same values, as far as `depth` levels of nesting show. */
export function identityOf(subject: Meaning | Branch, depth: number): number {
  const parts = (): unknown[] =>
    "content" in subject ? partsOfMeaning(subject, depth) : partsOfBranch(subject, depth);
  const byDepth = entryOf(identities, subject, () => new Map<number, number>());
  return entryOf(byDepth, depth, () => numberOf(fingerprint(parts())));
}
