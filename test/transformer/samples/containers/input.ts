import { type Int, tool } from "toolsig";

enum Day {
  Tue = "tue",
  Mon = "mon",
}
enum Level {
  Low,
  High,
}

export const arrays = tool((_a: string[], _b: readonly Int[][], _c: Array<{ id: string }>, _d: unknown[]) => {});
export const tuples = tool(
  (
    _pair: [number, number],
    _mixed: readonly [string, Date, boolean?],
    _named: [lat: number, lon: number],
    _rest: [command: string, ...codes: Int[]],
    _nonEmpty: [string, ...string[]],
    _refined: string[] & { 0: string },
    _empty: [],
    _onlyRest: [...codes: Int[]],
  ) => {},
);
export const records = tool(
  (
    _any: Record<string, unknown>,
    _dates: Record<string, Date>,
    _byNumber: Record<number, string>,
    _byInt: Record<Int, string>,
    _byEnum: Record<Day, boolean>,
    _byLevel: Partial<Record<Level, string>>,
    _byLiteral: Partial<Record<"z" | "a", number>>,
    _byTemplate: Record<`x-${string}`, string>,
    _nothing: Record<string, never>,
    _object: object,
  ) => {},
);
export const indexed = tool(
  (_a: { name: string; [key: string]: string }, _b: { id: number; [key: `x-${string}`]: string }) => {},
);
export const instances = tool((_a: Date, _b: bigint, _c: URL, _d: Uint8Array, _e: 1n | 2n) => {});
export const collections = tool(
  (
    _a: Set<string>,
    _b: ReadonlySet<Level>,
    _c: Map<string, Date>,
    _d: Map<Day, Int>,
    _e: ReadonlyMap<Int, string>,
  ) => {},
);
export const templates = tool(
  (
    _prefix: `ord_${string}`,
    _suffix: `${string}.csv`,
    _size: `${number}px`,
    _version: `v${number}.${number}`,
    _path: `${string}/${string}::${string}!`,
    _finite: `${"b" | "a"}-id`,
    _upper: Uppercase<string>,
  ) => {},
);
export const oddKeys = tool((_input: { __proto__: string; constructor: number; "a b": Date; $limit?: Int }) => {});
