/** The formats that every strict mode knows. */
export const isCommonFormat = (format: unknown): boolean =>
  /^(date-time|date|time|duration|email|hostname|ipv4|ipv6|uuid)$/.test(`${format}`);

/** Grammars take no lookaround, named group, backreference, word boundary or Unicode class. */
export const isPlainPattern = (pattern: unknown): boolean => !/\(\?[^:]|\\[1-9bBkpP]|\\u\{/.test(`${pattern}`);
