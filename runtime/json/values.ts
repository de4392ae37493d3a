export type PlainObject = Record<string, unknown>;

export const isObject = (value: unknown): value is PlainObject => typeof value === "object" && value !== null;

export const isRecord = (value: unknown): value is PlainObject => isObject(value) && !Array.isArray(value);

/** Whether an object is an object literal, from this realm or another. */
export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || !prototype || !Object.getPrototypeOf(prototype);
}

/** Sets a property, even one named `__proto__`, where plain assignment would change the prototype. */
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

/** An array as it is, and an object as its keys in order, each followed by its value. */
const partsOf = (container: PlainObject): unknown[] =>
  Array.isArray(container)
    ? container
    : Object.keys(container)
        .sort()
        .flatMap((key) => (container[key] === undefined ? [] : [key, container[key]]));

const labelOf = (value: unknown): string =>
  isObject(value) ? (Array.isArray(value) ? "[" : "{") : typeof value + String(value);

/**
 * Orders JSON values, giving 0 for equal ones. It stops at the first difference and skips the parts that they share.
 * `open` gives the JSON of a part that may be wrapped in something.
 */
export function compareJson(left: unknown, right: unknown, open = (part: unknown): unknown => part): number {
  const [a, b] = [open(left), open(right)];
  if (a === b) return 0;
  if (labelOf(a) !== labelOf(b)) return labelOf(a) < labelOf(b) ? -1 : 1;
  if (!isObject(a)) return 0;
  const [first, second] = [partsOf(a), partsOf(b as PlainObject)];
  let order = first.length - second.length;
  for (let index = 0; !order && index < first.length; index++) order = compareJson(first[index], second[index], open);
  return order;
}

export const sameJson = (a: unknown, b: unknown): boolean => compareJson(a, b) === 0;

/** What the parser gives for an integer that a number cannot hold exactly. No schema takes it. */
export class RoundedNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }
}

/**
 * Whether a number may be a long integer that lost digits when it was parsed.
 * A magnitude such as 6.022e23 is told apart by having few significant digits.
 */
export const isRounded = (value: number, written?: string): boolean =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER &&
  /[1-9]\d{11}0*[1-9]/.test((written ?? String(value)).replace(/\.|e.*/gi, ""));

/** The number that `digits` spell, unless reading it would round it. */
export const readNumber = (digits: string): number | RoundedNumber =>
  isRounded(Number(digits), digits) ? new RoundedNumber(digits) : Number(digits);

/** Cuts text to at most `length` characters, never within a code point. */
export const cutText = (text: string, length: number): string =>
  text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
