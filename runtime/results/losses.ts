// Tells the author of each way in which what is sent has less than the value or its type.
import { getOwn, type PlainObject } from "../json/values.js";
import { classNameOf } from "./built-ins.js";
import type { KeyRules } from "./place.js";
import { pathOf, type Walk } from "./walk.js";

export const UNREADABLE = "[Unreadable]";

export function notShown(value: object, walk: Walk): string {
  const what = `${pathOf(walk.step)} (${classNameOf(value) || "Object"})`;
  walk.report(`${what} was not sent. Return plain data, or a type that lists the properties to send.`, false);
  return "[Not shown]";
}

/** `key` is in the current object, if there is one. */
export function unreadable(key: string | number, cause: unknown, walk: Walk): string {
  const path = pathOf(walk.step) + (!walk.step ? "" : typeof key === "number" ? "[]" : `.${key}`);
  walk.report(`${path} was not sent, since reading it threw.`, false, cause);
  return UNREADABLE;
}

export function reportDropped(object: object, key: string, reason: string | undefined, walk: Walk): void {
  if (!reason) return;
  // The descriptor is read, so that a getter which is not sent is not run either.
  const { get, value } = Object.getOwnPropertyDescriptor(object, key) ?? {};
  const isData = get || (value !== undefined && typeof value !== "function");
  if (isData) walk.report(`${pathOf(walk.step)}.${key} was not sent, since ${reason}`, true);
}

/** Each step leads from the current object to something that is missing. */
export function reportMissing(steps: string[], walk: Walk, isOnce = false): void {
  const path = pathOf(walk.step);
  const what = `${steps.map((step) => path + step).join(", ")} ${steps.length > 1 ? "are" : "is"}`;
  const isLeftOut = walk.step && "toJSON" in walk.step.value;
  const fix = isLeftOut
    ? "The value's toJSON leaves it out, so copy it into a plain object"
    : "Return it, or make it optional";
  walk.report(`${what} missing, though the return type requires that. ${fix}.`, isOnce);
}

/** In a union, it is enough to have all that one branch requires. */
export function reportMissingKeys(sent: PlainObject, { required = [] }: KeyRules, walk: Walk): void {
  const lacking = required.map((keys) => keys.filter((key) => getOwn(sent, key) === undefined));
  if (!lacking[0] || lacking.some((keys) => keys.length === 0)) return;
  // A library may hide a field on every value, as Stripe does `lastResponse`, and once is enough to hear of that.
  const isHidden = (key: string): boolean =>
    Object.getOwnPropertyDescriptor(walk.step?.value, key)?.enumerable === false;
  reportMissing(
    lacking[0].map((key) => `.${key}`),
    walk,
    lacking[0].every(isHidden),
  );
}
