import { type Context, fromSchema, tool, toolset } from "toolsig";

interface Slips {
  /** @minimun 1 */
  a: number;
  /** @depracated */
  b: number;
  // @maximum 5
  c: number;
  /** @pattern ^(\w+-?)*$ */
  d: string;
  /** @internal */
  e: boolean;
}
export const slips = tool((_input: Slips) => {});

interface User {
  id: string;
}
declare function withLog<F>(fn: F): F;
declare function swap(fn: (cents: number, user: User) => void): (user: User, dollars: number) => void;
const charge = (/** @minimum 50 */ _cents: number, _user: Context<User>): void => {};
const guarded = tool(charge, { needsApproval: true, timeoutMs: 500 });

export const logged = tool(withLog(guarded));
export const swapped = tool(swap(charge));
export const part = tool((_id: Context<User>["id"]) => {});

/** @destructive */
export const all = toolset({ logged: withLog(guarded) });

const send = (_to: string, _cents: number): void => {};
export const misordered = tool(send, { needsApproval: (cents: any) => cents > 100 });
export const asAnObject = tool(send, { needsApproval: ({ _cents }: any) => _cents > 100 });

/** @format email */
type Email = string;
type Item<T> = T extends (infer U)[] ? U : never;
export const branded = tool((_age: number & { "typia.tag"?: { kind: "minimum"; value: 0 } }) => {});
export const conditional = tool((_to: Item<Email[]>) => {});
export const collapsed = tool((_input: Omit<{ a: 1; b: 2; [key: string]: number }, "b">) => {});

/** @destructive */
const erase = (id: string) => id;
const makeTool = (action: (id: string) => string) => tool(action, { name: "made" });
export const made = makeTool(erase);

interface Page {
  size?: number;
}
declare const PageSchema: {
  "~standard": { types?: { input: Page }; validate(value: unknown): { issues?: undefined } };
};
export const listPage = tool((page: Page, dry?: boolean) => [page, dry], { check: PageSchema });

interface Limits {
  /** @maximum 10 */
  size: number;
}
export const shout = tool((limits: { [Key in keyof Limits as Uppercase<Key>]: Limits[Key] }) => limits.SIZE);

const resize: (limits: { size: number }) => number = (limits: Limits) => limits.size;
export const redeclared = tool(resize);

const inTransaction = <Result>(work: () => Result): Result => work();
const pay = (/** @maximum 100 */ cents: number) => cents;
export const eraseSafely = tool((id: string) => inTransaction(() => erase(id)));
export const payDollars = tool((dollars: number) => pay(dollars * 100));
export const payTwice = tool((cents: number) => pay(cents) + pay(1));
export const payers = [pay].map((each) => tool((cents: number) => each(cents), { name: "payer" }));

const theirs = { name: "theirs", needsApproval: true };
export const handled = fromSchema({ name: "handled" }, () => erase("a"));
export const spread = fromSchema({ ...theirs }, () => 1);
export const defaulted = fromSchema({ name: "defaulted" }, ({ cents = 500 }: { cents?: number }) => cents, {
  needsApproval: ({ cents }: { cents?: number }) => Number(cents) > 100,
});

export const owned = tool((id: string) => id, { check: (id) => ["mine"].find((each) => each === id)?.length });
