import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export const SEED = 2027;

export interface Random {
  /** Both ends are included. */
  between(least: number, most: number): number;
  chance(percent: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  /** Different items, in a random order. */
  sample<Item>(items: readonly Item[], count: number): Item[];
}

export function seededRandom(): Random {
  const generator = xoroshiro128plus(SEED);
  const between = (least: number, most: number): number => uniformInt(generator, least, most);
  return {
    between,
    chance: (percent) => between(1, 100) <= percent,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    sample: (items, count) =>
      items
        .map((item) => ({ item, rank: between(0, 2 ** 30) }))
        .sort((a, b) => a.rank - b.rank)
        .slice(0, count)
        .map(({ item }) => item),
  };
}
