import type { PrivateFields } from "../compiled.js";

/** The keys of a class's instance, less its private fields and with the getters that stand for them. */
export function publicKeys(instance: object, { hidden, getters = [] }: PrivateFields): string[] {
  const has = (key: string): boolean => key in instance;
  const keys = new Set([...Object.keys(instance), ...getters.filter(has)]);
  for (const { names, where = [] } of hidden) if (where.every(has)) for (const name of names) keys.delete(name);
  return [...keys];
}
