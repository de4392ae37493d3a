import { tool } from "toolsig";
import { z } from "zod";
import type * as billing from "./billing.js";
import type * as stock from "./stock.js";

/** @minimum 0 */
type Quantity = number;
interface Entity {
  id: string;
}
interface Order extends Entity {
  /** Who ordered */
  customer: string;
  /** @maximum 99 */
  quantity: Quantity;
  status: "paid" | "open";
}
interface Page<T> {
  items: T[];
  cursor?: string;
}
/** Makes everything optional. */
type DeepPartial<T> = { [K in keyof T]?: T[K] extends object ? DeepPartial<T[K]> : T[K] };
type Flags<T> = { [K in keyof T]: boolean };
type ItemOf<T> = T extends Page<infer Item> ? Item : never;

class Address {
  street = "";
  constructor(
    public city: string,
    public zip?: string,
  ) {}
}

const Ticket = z.object({
  title: z.string(),
  priority: z.enum(["urgent", "normal", "low"]),
  labels: z.array(z.string()).optional(),
});

export const inherited = tool((_order: Order) => {});
export const generic = tool((_counts: Page<Quantity>, _plain: Page<number>) => {});
export const utilities = tool(
  (_a: Pick<Order, "status" | "id">, _b: Omit<Order, "id" | "customer">, _c: Required<Page<string>>) => {},
);
export const mapped = tool((_a: DeepPartial<{ order: Pick<Order, "quantity"> }>, _b: Flags<Order>) => {});
export const indexed = tool((_a: Order["quantity"], _b: keyof Order, _c: ItemOf<Page<boolean>>) => {});
export const dataClass = tool((_address: Address) => {});
export const fromZod = tool((_ticket: z.infer<typeof Ticket>) => {});
export const sameName = tool((_a: billing.Item, _b: stock.Item) => {});
