// @ts-nocheck
import { tool } from "toolsig";

export const untyped = tool((city, days, units, tags, options, mode = "fast") => {
  /**
   * @param {string} city
   * @param {integer} [days]
   * @param {"c" | "f"} units
   * @param {Array<string>} tags
   * @param {object} options
   * @param {boolean} options.deep - Go deep
   * @param {"fast" | "slow"} mode
   */
  void [city, days, units, tags, options, mode];
});

/** @minimum 1 */
type Count = number;
export type Used = Count;

/**
 * @param {Count} count
 * @param {?Date=} due
 * @param {(string | number)[]} ids
 * @param {Object<string, Count>} stock
 */
export const named = tool((count, due, ids, stock) => void [count, due, ids, stock]);

/** @param {{ inline: string }} input */
export const unreadable = tool((input) => void input);

/** @param {string} city - Where */
export const destructured = tool(({ city, days = 1 }) => void [city, days]);

/**
 * @param name Who
 * @param nmae A slip
 * @param person.age Not there either
 */
export const misdocumented = tool((name: string, person: { id: string }) => void [name, person]);
