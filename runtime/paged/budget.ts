import { type Limits, resolveLimits } from "../errors/limits.js";
import { estimateTokens, LEAST_TOKENS, MOST_TOKENS } from "./tokens.js";

/** How much one answer may hold. */
export interface Budget {
  readonly tokens: number;
  /** In characters. */
  readonly length: number;
}

/** What we write ourselves is dense, and its estimate may be low, so it stops this short of the budget. */
const FILL = 0.95;

/** Below these, a note would leave no room for anything else. */
export const LEAST_BUDGET: Budget = { tokens: 100, length: 600 };

export const budgetOf = (tokens: number, limits: Limits | undefined): Budget => ({
  tokens,
  length: Math.min(Math.max(resolveLimits(limits).resultLength, LEAST_BUDGET.length), Math.ceil(tokens / LEAST_TOKENS)),
});

export const partOf = ({ tokens, length }: Budget, share = FILL): Budget => ({
  tokens: tokens * share,
  length: Math.floor(length * share),
});

/** How much of a budget a text takes, where 1 is all. Its time depends on the budget, however long the text is. */
export const shareOf = (text: string, { tokens, length }: Budget): number =>
  Math.max(text.length / length, text.length > length ? 0 : estimateTokens(text) / tokens);

export const fits = (text: string, budget: Budget): boolean =>
  text.length <= Math.min(budget.length, budget.tokens / MOST_TOKENS) || shareOf(text, budget) <= 1;

/** What is left of a budget after a text. It is never less than a quarter, so that reading always moves on. */
export const leftAfter = (text: string, budget: Budget): Budget =>
  partOf(budget, Math.max(1 - shareOf(text, budget), 0.25));

/**
 * The largest count up to `most` that passes a test, or 0 if none does. It tries small counts first, so that its time
 * depends on the answer rather than on `most`. It stops within a hundredth of the answer.
 */
export function largest(most: number, passes: (count: number) => boolean): number {
  let passing = 0;
  let failing = most + 1;
  while (failing - passing > Math.max(1, passing / 100)) {
    const count = failing > most ? Math.min(passing * 4 + 1, most) : Math.floor((passing + failing) / 2);
    if (passes(count)) passing = count;
    else failing = count;
  }
  return passing;
}
