// Mistakes that models make, as changes to the text of a valid call.

const mapArguments = (text: string, change: (value: unknown) => unknown): string =>
  JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).map(([key, value]) => [key, change(value)])));

export const withTrailingComma = (text: string): string => `${text.slice(0, -1)},}`;

/** Harmless, so the call runs. */
export const SLIPS: Record<string, (text: string) => string> = {
  "No slip": (text) => text,
  "A code fence": (text) => `\`\`\`json\n${text}\n\`\`\``,
  "A trailing comma": withTrailingComma,
  "Bare keys": (text) => text.replace(/([{,])"(\w+)":/g, "$1$2:"),
  "Numbers, flags and lists sent as text": (text) =>
    mapArguments(text, (value) =>
      Array.isArray(value) || /number|boolean/.test(typeof value) ? JSON.stringify(value) : value,
    ),
};

export const withUnknownKey = (text: string): string => `${text.slice(0, -1)},"limt":5}`;

/** Harmful, so the call is refused. */
export const BLUNDERS: Record<string, (text: string) => string> = {
  "An unknown key": withUnknownKey,
  "Text that was cut off": (text) => text.slice(0, -2),
};
