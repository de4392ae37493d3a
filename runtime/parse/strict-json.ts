// The quick way to read text, which is trusted only once its keys have been counted.

const SPACE = 32;
const QUOTE = 34;
const BACKSLASH = 92;

/** A code fence, a first key that is bare or single-quoted, or a last comma. No strict JSON begins or ends so. */
const hasObviousSlip = (text: string): boolean =>
  text[0] === "`" || (text[0] === "{" && ((text.charAt(1) > '"' && text[1] !== "}") || text[text.length - 2] === ","));

/** Gives `undefined` for text that is not strict JSON. */
export function parseStrict(text: string): unknown {
  try {
    // The exception costs as much as several whole calls.
    return hasObviousSlip(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Counts the keys in valid JSON text, more cheaply than parsing it. It may count too many, but never too few. */
export function countKeys(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(":"); colon > 0; colon = text.indexOf(":", colon + 1)) {
    let end = colon - 1;
    let last = text.charCodeAt(end);
    while (last <= SPACE) last = text.charCodeAt(--end);
    if (last === QUOTE && (text.charCodeAt(end - 1) !== BACKSLASH || text.charCodeAt(end - 2) === BACKSLASH)) count++;
  }
  return count;
}
