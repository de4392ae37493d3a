import type { TypeOutline } from "../compiled.js";
import { isPlain } from "../values.js";

/** How like a type an object is. A class's name settles it, unless a minifier has changed that. */
function likeness(value: object, { name, members = [], open }: TypeOutline): number {
  const isLiteral = !name && isPlain(value);
  if (isLiteral ? open : name && name === Object.getPrototypeOf(value)?.constructor?.name) return Infinity;
  return members.reduce((sum, member) => sum + (member in value ? 2 : -2), Number(isLiteral));
}

/** An object's keys, less its private fields and with the getters that stand for them. In doubt, a key is left out. */
export function publicKeys(value: object, types: TypeOutline[]): string[] {
  const scores = types.map((type) => likeness(value, type));
  const best = Math.max(...scores);
  const likely = types.filter((_, index) => scores[index] === best);
  const getters = likely[0]?.getters?.filter((key) => likely.every((type) => type.getters?.includes(key))) ?? [];
  const isPublic = (key: string): boolean =>
    !types.some(({ hidden }) => hidden?.includes(key)) ||
    likely.every(({ hidden, members, open }) => !hidden?.includes(key) && (open || members?.includes(key)));
  return [...new Set([...Object.keys(value).filter(isPublic), ...getters])];
}
