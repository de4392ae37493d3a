export type PlainObject = Record<string, unknown>;

export const isObject = (value: unknown): value is PlainObject => typeof value === "object" && value !== null;

export const isRecord = (value: unknown): value is PlainObject => isObject(value) && !Array.isArray(value);

/** Whether an object is an object literal, from this realm or another. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** Assignment would take a new `__proto__` key for the prototype. */
export function setOwn(target: PlainObject, key: string, value: unknown): void {
  if (key !== "__proto__") target[key] = value;
  else Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

export const getOwn = <T>(source: Record<string, T> | undefined, key: string): T | undefined =>
  source && Object.hasOwn(source, key) ? source[key] : undefined;

export const copyJson = <T>(value: T): T => (isObject(value) ? JSON.parse(JSON.stringify(value)) : value);

/** Text that is the same for equal JSON values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(fingerprint)}]`;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys.sort().map((key) => fingerprint(key) + fingerprint(value[key]))}}`;
}

export const sameJson = (a: unknown, b: unknown): boolean => a === b || fingerprint(a) === fingerprint(b);

/**
 * Whether a number may be a long integer that lost digits when it was parsed.
 * A magnitude such as 6.022e23 is told apart by having few significant digits.
 */
export const isRounded = (value: number, written?: string): boolean =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER &&
  /[1-9]\d{11}0*[1-9]/.test((written ?? String(value)).replace(/\.|e.*/gi, ""));

/** Cuts text to at most `length` characters, never within a code point. */
export const cutText = (text: string, length: number): string =>
  text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
