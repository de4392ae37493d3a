import { type Int, tool } from "toolsig";

// Mentioned first, so that TypeScript 6 would put them first in every union.
export type Earlier = "apple" | "mango" | "zebra" | 1 | 2 | 3;

/** Warm colours */
type Warm = "red" | "orange";
type Colour = Warm | "blue";
interface Card {
  method: "card";
  last4: string;
}
interface Cash {
  method: "cash";
}
type Result<T> = { ok: true; value: T } | { ok: false; reason: "zebra" | "apple" };
type Sort =
  /** Newest first */
  | "recent"
  /** Best match first */
  | "relevant";
type Sku = string & { __kind: "Sku" };
declare const brand: unique symbol;
type Cents = Int & { [brand]: true };

export const declaredOrder = tool((_a: "zebra" | "mango" | "apple", _b: 3 | 1 | 2, _c: Colour, _d: Sort) => {});
export const nullable = tool((_a: string | null, _b?: "x" | "y" | null, _c?: string[] | null, _d?: Date | null) => {});
export const primitives = tool(
  (_a: string | number, _b: Int | string | null, _c: Int | number, _d: boolean | "auto") => {},
);
export const mixed = tool((_a: string | string[], _b: 0 | "none", _c: "a" | (string & {}), _d: true) => {});
export const discriminated = tool((_payment: Cash | Card | null, _result: Result<Date>) => {});
export const narrowed = tool((_a: Exclude<"zebra" | "mango" | "apple", "mango">, _b: (Cash | Card)["method"]) => {});
export const brands = tool((_sku: Sku, _price: Cents, _id: { id: string } & { __brand: "Id" }) => {});
export const exclusive = tool((_by: { id: string; email?: never } | { email: string; id?: never }) => {});
export const intersected = tool((_both: Card & { amount: number } & Partial<{ note: string }>) => {});
export const distributed = tool((_payment: (Cash | Card) & { method: "card"; tip: number }) => {});
