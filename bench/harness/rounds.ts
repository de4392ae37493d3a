export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/**
 * Takes each measure once a round, one at a time, and gives their medians. Each round starts one further along, so
 * that a slow spell or a neighbour's leftovers fall on all alike.
 */
export async function interleave<Key extends string>(
  rounds: number,
  measures: Record<Key, () => Promise<number>>,
): Promise<Record<Key, number>> {
  const entries = Object.entries<() => Promise<number>>(measures).map(([key, take]) => ({
    key,
    take,
    samples: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    const first = round % entries.length;
    for (const { take, samples } of [...entries.slice(first), ...entries.slice(0, first)]) samples.push(await take());
  }
  return Object.fromEntries(entries.map(({ key, samples }) => [key, median(samples)])) as Record<Key, number>;
}

export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value, key as Key)]);
  return Object.fromEntries(entries);
}
