import { type Int, tool } from "toolsig";
import { PAGE_SIZE } from "./constants.js";

enum Unit {
  Celsius = "celsius",
  Fahrenheit = "fahrenheit",
}
enum Level {
  Low,
  High,
}
const TAGS = ["new", "sale"];
const LIMITS = { rows: 50 } as const;
const settings = { retries: 3 };
let counter = 0;

export const literals = tool((_a = "", _b = 0, _c = false, _d = -1.5, _e: string | null = null, _f = 7n) => {});
export const members = tool((_unit = Unit.Fahrenheit, _level = Level.High, _levels: Level[] = [Level.Low]) => {});
export const constants = tool(
  (_size: Int = PAGE_SIZE, _tags = [...TAGS], _rows: number = LIMITS.rows, _ms = 60 * 1000) => {},
);
export const objects = tool(
  (_id: string, _options: { deep: boolean; level: Level } = { deep: true, level: Level.High }) => {},
);
export const notConstant = tool((_at = new Date(), _n = counter++, _retries = settings.retries, _max = Infinity) => {});

interface Tagged {
  /** @default "asc" */
  quoted?: "asc" | "desc";
  /** @default 'en' */
  single?: string;
  /** @default en-GB */
  bare?: string;
  /** @default 5 */
  numeralText?: string;
  /** @defaultValue `true` */
  markdown?: boolean;
  /** @default Level.High */
  member?: Level;
  /** @default celsius */
  value?: Unit;
  /** @default { a: [1, 2] } */
  object?: { a: number[] };
  /** @default 3 */
  required: number;
  /** @default undefined */
  none?: string;
  nested?: {
    /** @default 1 */
    depth?: number;
  };
}
export const tagged = tool((_tagged: Tagged) => {});

interface Overruled {
  /** @default 1 */
  known?: number;
  /** @default 1 */
  unknown?: number;
}
export const overruled = tool(({ known: _known = 2, unknown: _unknown = Date.now() }: Overruled) => {});

/** @param [page=3] - Which page */
export const bracketed = tool((page?: number) => void page);
