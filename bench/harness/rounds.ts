export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/**
 * Takes each measure once a round, one at a time, and gives each one's samples. Each round starts one further along, so
 * that a slow spell or a neighbour's leftovers fall on all alike.
 */
export async function sampleInTurns<Sample>(rounds: number, measures: (() => Promise<Sample>)[]): Promise<Sample[][]> {
  const entries = measures.map((take) => ({ take, samples: [] as Sample[] }));
  for (let round = 0; round < rounds; round++) {
    const first = round % entries.length;
    for (const { take, samples } of [...entries.slice(first), ...entries.slice(0, first)]) samples.push(await take());
  }
  return entries.map(({ samples }) => samples);
}

/** The median of each measure, when they are taken in turns. */
export async function interleave<Key extends string>(
  rounds: number,
  measures: Record<Key, () => Promise<number>>,
): Promise<Record<Key, number>> {
  const samples = await sampleInTurns<number>(rounds, Object.values(measures));
  const medians = Object.keys(measures).map((key, index) => [key, median(samples[index] ?? [])]);
  return Object.fromEntries(medians);
}

export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value, key as Key)]);
  return Object.fromEntries(entries);
}
