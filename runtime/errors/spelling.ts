// Finds the name or value that a model misspelt. A model follows a suggestion without thinking twice, so one with another
// meaning, such as "graduate" for "undergraduate", is worse than none.

/** Whether a word is shaped like a flag or a unit, where another case has another meaning: "r", "Mb", "mW", "MBps". */
export const caseMatters = (word: string): boolean => /^(.|[A-Z][a-z]|([a-z][A-Z]|[A-Z]{2}[a-z])\w?)$/.test(word);

const withoutStyle = (word: string): string => word.toLowerCase().replace(/(?<=[a-z])[ _.-](?=[a-z])/g, "");

/**
 * Whether two letters were swapped, or one was added, dropped or replaced. The first letter never counts, since "set" is
 * no slip for "get", and nor do digits. Words shorter than `minLength` are too alike for anything but a swap.
 */
function isTypo(typed: string, known: string, minLength: number): boolean {
  let at = 0;
  while (at < known.length && typed[at] === known[at]) at++;
  const agreeAfter = (inTyped: number, inKnown: number): boolean =>
    typed.slice(at + inTyped) === known.slice(at + inKnown) &&
    !/[\d+-]/.test(typed.slice(at, at + inTyped) + known.slice(at, at + inKnown));
  const isSwap = typed[at] === known[at + 1] && typed[at + 1] === known[at] && agreeAfter(2, 2);
  return (
    at > 0 && (isSwap || (known.length >= minLength && (agreeAfter(1, 0) || agreeAfter(0, 1) || agreeAfter(1, 1))))
  );
}

/**
 * The candidate that was meant, if there is little doubt. The name of a key or a tool may also be the start of another, as
 * `amount` is of `amount_cents`. A value may not: "read" is not "read_write".
 */
export function nearest(given: unknown, candidates: unknown[], isName = true): string | undefined {
  if (typeof given !== "string" || given.length > 100 || (!isName && caseMatters(given))) return undefined;
  const typed = withoutStyle(given);
  const find = (isNear: (known: string) => boolean): string | undefined =>
    candidates.find((each): each is string => typeof each === "string" && isNear(withoutStyle(each)));
  return (
    find((known) => known === typed) ??
    find((known) => isTypo(typed, known, isName ? 3 : 5)) ??
    find((known) => isName && typed.length > 2 && (known.startsWith(typed) || typed.startsWith(known)))
  );
}
