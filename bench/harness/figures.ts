// How figures are written.
import type { Target } from "./suite.js";

export const count = (value: number): string => value.toLocaleString("en-US");

const rounded = (value: number): string => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

function scaled(value: number, units: Record<string, number>): string {
  const [smallest = ["", 1], ...larger] = Object.entries(units);
  // 999.6 ns rounds to 1 µs.
  const [unit, size] = larger.findLast(([, each]) => Math.abs(value) >= each * 0.9995) ?? smallest;
  return `${rounded(value / size)} ${unit}`;
}

export const duration = (ms: number): string => scaled(ms, { ns: 1e-6, µs: 1e-3, ms: 1, s: 1e3 });
export const bytes = (size: number): string => scaled(size, { B: 1, kB: 1e3, MB: 1e6, GB: 1e9 });
export const times = (ratio: number): string => `${ratio.toFixed(2)}×`;
export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** Writes figures to be compared, with the least in bold. Those of `floors` take no part. */
export function leastInBold(values: number[], write: (value: number) => string, floors: boolean[] = []): string[] {
  const least = Math.min(...values.filter((_, index) => !floors[index]));
  return values.map((value) => (value === least ? `**${write(value)}**` : write(value)));
}

/** A table's rows, from its columns. Each column begins with its heading. */
export const fromColumns = (labels: string[], ...columns: string[][]): string[][] =>
  labels.map((label, row) => [label, ...columns.map((column) => column[row] ?? "")]);

export const atMost = (measure: string, value: number, limit: number, write = times): Target => ({
  measure,
  target: `≤ ${write(limit)}`,
  result: write(value),
  met: value <= limit,
});

export const atLeast = (measure: string, value: number, limit: number, write = times): Target => ({
  measure,
  target: `≥ ${write(limit)}`,
  result: write(value),
  met: value >= limit,
});

export const fasterBy = (measure: string, ours: number, theirs: number, factor: number): Target => ({
  measure,
  target: `≥ ${factor}× as fast`,
  result: `${times(theirs / ours)} as fast`,
  met: theirs / ours >= factor,
});
