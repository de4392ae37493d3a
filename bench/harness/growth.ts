import { atMost, bytes, duration } from "./figures.js";
import type { Target } from "./suite.js";

/** What one size of input took. */
export interface Cost {
  ms: number;
  peakBytes: number;
}

export const costText = ({ ms, peakBytes }: Cost): string => `${duration(ms)}, ${bytes(peakBytes)}`;

/**
 * Holds the cost of one unit at the largest size to `limit` times the least at any other. The smallest size alone
 * would be too kind a yardstick, since start-up inflates it.
 */
export function linearTargets(what: string, sizes: number[], costs: Cost[], limit: number): Target[] {
  const growth = (key: keyof Cost): number => {
    const perUnit = costs.map((cost, index) => cost[key] / (sizes[index] ?? Number.NaN));
    return (perUnit.at(-1) ?? Number.NaN) / Math.min(...perUnit.slice(0, -1));
  };
  return [atMost(`Time ${what}`, growth("ms"), limit), atMost(`Memory ${what}`, growth("peakBytes"), limit)];
}
