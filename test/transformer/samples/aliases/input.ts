import { tool } from "toolsig";

/** @minimum 0 */
type Quantity = number;
/** @maxLength 3 */
type Short = string;
interface Box<T> {
  item: T;
}
type Prettify<T> = { [K in keyof T]: T[K] } & {};
type Defaulted<T, V = T> = { value: V };
interface Chain<T> {
  value: T;
  plain?: Chain<string>;
}
type Payment =
  | {
      /** A card @pattern ^card_ @minLength 6 */
      id: string;
    }
  | {
      /** An account @pattern ^ba_ @minLength 6 */
      id: string;
      bank: true;
    };
type DeepReadonly<T> = { readonly [K in keyof T]: DeepReadonly<T[K]> };
type Wrapped<T> = T extends unknown ? { a: { b: { c: { d: T } } } } : never;

function echo<T>(value: T): void {
  void value;
}

export const mapped = tool((_a: Partial<Box<Quantity>>, _b: Prettify<Box<Quantity>>, _c: Defaulted<Quantity>) => {});
export const intersected = tool((_a: Record<"a", Quantity> & { z: 1 }, _b: { a: number } & { a: Quantity }) => {});
export const instantiated = tool(echo<Quantity>);
export const sameTypeWrittenTwice = tool((_chain: Chain<Short>) => {});
export const pickedFromAUnion = tool((_payment: Pick<Payment, "id">) => {});
export const readonlyBuiltIns = tool(
  (_a: Readonly<Date>, _b: Readonly<Set<Short>>, _c: DeepReadonly<{ at: Date }>) => {},
);
export const boxed = tool((_a: String, _b: Object) => {});
export const unordered = tool((_value: Wrapped<"k" | "m" | "c">) => {});
