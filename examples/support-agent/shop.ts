// The shop's own types and data. Nothing here knows about toolsig.

export enum Priority {
  /** Can wait a week */
  Low,
  Normal,
  /** The customer cannot use the product */
  Urgent,
}

export type OrderId = `ord_${string}`;

/**
 * An amount in cents
 * @integer
 * @minimum 1
 */
export type Cents = number;

export interface Address {
  street: string;
  city: string;
  /**
   * Two-letter ISO code
   * @pattern ^[A-Z]{2}$
   */
  country: string;
}

export interface Order {
  id: OrderId;
  customer: string;
  status: "paid" | "shipped" | "refunded";
  total: Cents;
  placed: Date;
  address: Address;
  labels: Record<string, string>;
}

export type Filter =
  { status: Order["status"] } | { placedAfter: Date } | { all: Filter[] } | { any: Filter[] } | { not: Filter };

export type RefundMethod = { to: "card" } | { to: "bank"; iban: string } | { to: "voucher"; expires?: Date };

export interface Ticket {
  id: number;
  subject: string;
  priority: Priority;
  openedBy: string;
  note?: string | null;
  callback?: Date;
}

export const orders: Order[] = [
  {
    id: "ord_123",
    customer: "cus_1",
    status: "shipped",
    total: 12_500,
    placed: new Date("2026-11-02T09:00:00Z"),
    address: { street: "1 Harbour Road", city: "Oslo", country: "NO" },
    labels: {},
  },
];

export const tickets: Ticket[] = [];

export const stores = [
  { name: "Oslo", at: [59.91, 10.75] },
  { name: "Lima", at: [-12.05, -77.04] },
] as const;

export function matches(order: Order, filter: Filter): boolean {
  if ("status" in filter) return order.status === filter.status;
  if ("placedAfter" in filter) return order.placed > filter.placedAfter;
  if ("all" in filter) return filter.all.every((part) => matches(order, part));
  if ("any" in filter) return filter.any.some((part) => matches(order, part));
  return !matches(order, filter.not);
}
