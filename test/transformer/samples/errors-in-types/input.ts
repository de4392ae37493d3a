// @ts-nocheck
import { type Context, tool } from "toolsig";
import type { Missing } from "./nowhere.js";
import type { Shared } from "./shared.js";

class Account {
  balance = 0;
  deposit(): void {}
}
interface Derived extends Missing {
  own: string;
}
type Nest<T> = { value: T; left: Nest<T[]>; right: Nest<[T, T]> };
enum Runtime {
  Size = "abc".length,
}
enum First {
  Same = 1,
}
enum Second {
  Same = 2,
}

export const unresolved = tool(
  (_a: Missing, _b: Omit<Missing, "id">, _c: Derived, _d: keyof Missing, _e: Missing[]) => {},
);
export const noJson = tool(
  (_done: () => void, _id: symbol, _rule: RegExp, _later: Promise<string>, _none: never) => {},
);
export const deep = tool((_orders: { lines: Shared[] }) => {});
export const withMethods = tool((_account: Account, _constructor: typeof Account) => {});
export const callable = tool((_handler: { (): void; label: string }, _maker: new () => Account) => {});
export const generic = tool(<T extends string>(_value: T) => {});
export const implicit = tool((_value, { nested: _nested }, ..._rest) => {});
export const endless = tool((_nest: Nest<string>) => {});
export const enums = tool((_size: Runtime, _either: First | Second) => {});
export const hidden = tool((_input: { user: Context<{ id: string }>; signal: AbortSignal }) => {});
export const inexpressible = tool(
  (_a: [...string[], number], _b: { [key: string]: unknown; [key: number]: string }) => {},
);
