import type { TypeOutline } from "../compiled/format.js";
import { isPlain } from "../json/values.js";

/** How like a type an object is. A class's name settles it, unless a minifier has changed that. */
function likeness(value: object, { name, nominal, required = [], optional = [] }: TypeOutline): number {
  if (nominal && isPlain(value)) return -Infinity;
  if (name && name === Object.getPrototypeOf(value)?.constructor?.name) return Infinity;
  const count = (keys: string[]): number => keys.filter((key) => key in value).length;
  return 2 * count(required) - required.length + count(optional);
}

/** An object's keys, less its private fields and with the getters that stand for them. In doubt, a key is left out. */
export function publicKeys(value: object, types: TypeOutline[]): string[] {
  const scores = types.map((type) => likeness(value, type));
  const best = Math.max(...scores);
  const likely = types.filter((_, index) => scores[index] === best);
  const getters = likely[0]?.getters?.filter((key) => likely.every((type) => type.getters?.includes(key))) ?? [];
  const keys = Object.keys(value).filter((key) => !likely.some(({ hidden }) => hidden?.includes(key)));
  return [...new Set([...keys, ...getters])];
}
