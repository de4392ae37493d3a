import { tool } from "toolsig";

/**
 * A postal address
 * @typedef {object} Address
 * @property {string} city - The town
 * @property {"home" | "work"} [kind="home"]
 * @property {string} [zip] - The postcode @maxLength 10
 */

/** @typedef {"slow" | "fast"} Speed */

/**
 * Sends a parcel.
 * @param {Address} to - Where
 * @param {import("toolsig").Int} count - How many
 * @param {Speed} [speed] - How quickly
 * @param {string[]} [notes]
 * @param {?number} [weight]
 * @returns {Promise<{ id: string }>} The booking
 */
async function send(to, count, speed = "slow", notes, weight) {
  return { id: `${to}${count}${speed}${notes}${weight}` };
}
export const declared = tool(send);

/**
 * @param {object} options
 * @param {string} options.query - The words
 * @param {number} [options.page] - Which page
 */
function search({ query, page = 1 }) {
  void [query, page];
}
export const destructured = tool(search);

/**
 * The compiler does not attach this comment to the arrow.
 * @param {Address} to - Where
 * @param {number} [days] - How long
 */
export const onTheStatement = tool((to, days) => void [to, days]);

export const inline = tool((/** @type {number} */ id) => void id);

/** @param {...string} words */
function join(...words) {
  void words;
}
export const variadic = tool(join);

/**
 * @param {object} options
 * @param {"a" | "b"} [options.mode]
 * @param {object[]} options.items
 * @param {integer} options.items[].id
 * @param {AbortSignal} signal
 */
export const patternOnTheStatement = tool(({ mode = "a", items }, signal) => void [mode, items, signal]);

/** @param {Object} data */
function count(data) {
  // biome-ignore lint/complexity/noArguments: TypeScript 6 adds a parameter for it.
  void [data, arguments.length];
}
export const mentionsArguments = tool(count);

class Session {
  /** @protected */
  salt = 1;
  reset() {
    this.key = "";
  }
  constructor() {
    this.id = 1;
    /** The key. @private */
    this.key = "";
  }
}
export const privateFields = tool(() => new Session());
