import { type Context, type Int, ToolError, tool } from "toolsig";
import {
  type Address,
  type Cents,
  type Filter,
  matches,
  type Order,
  type OrderId,
  orders,
  Priority,
  type RefundMethod,
  stores,
  type Ticket,
  tickets,
} from "./shop.js";

type Session = Context<{ customer: string }>;

function findOrder(id: OrderId, { customer }: Session): Order {
  const order = orders.find((order) => order.id === id && order.customer === customer);
  if (!order) throw new ToolError(`This customer has no order ${id}.`);
  return order;
}

function findTicket(id: number, { customer }: Session): Ticket {
  const ticket = tickets.find((ticket) => ticket.id === id && ticket.openedBy === customer);
  if (!ticket) throw new ToolError(`This customer has no ticket ${id}.`);
  return ticket;
}

/**
 * Look up one of the customer's orders
 * @readOnly
 */
export const getOrder = tool(findOrder);

/**
 * Search the customer's orders
 * @param limit The most orders to return @maximum 50
 * @readOnly
 */
export const searchOrders = tool((session: Session, filter: Filter, limit: Int = 10) =>
  orders.filter((order) => order.customer === session.customer && matches(order, filter)).slice(0, limit),
);

/**
 * Give money back
 * @param amount Leave out to refund the whole order
 * @destructive
 */
export const refund = tool((session: Session, id: OrderId, method: RefundMethod, amount?: Cents) => {
  const order = findOrder(id, session);
  if (amount !== undefined && amount > order.total)
    throw new ToolError(`At most ${order.total} cents can be refunded.`);
  order.status = "refunded";
  return { refunded: amount ?? order.total, to: method.to };
});

/** Change part of an order's delivery address */
export const changeAddress = tool((session: Session, id: OrderId, changes: Partial<Address>): Address => {
  return Object.assign(findOrder(id, session).address, changes);
});

/** Attach labels to an order, keeping those that it has */
export const labelOrder = tool((session: Session, id: OrderId, labels: Record<string, string>) => {
  const order = findOrder(id, session);
  order.labels = { ...order.labels, ...labels };
});

/** Pass the problem to a person */
export const openTicket = tool(({ customer }: Session, subject: string, priority = Priority.Normal): Ticket => {
  const ticket = { id: tickets.length + 1, subject, priority, openedBy: customer };
  tickets.push(ticket);
  return ticket;
});

/**
 * Edit a ticket
 * @param note `null` removes the note
 */
export const updateTicket = tool((session: Session, id: Int, priority?: Priority, note?: string | null) => {
  const ticket = findTicket(id, session);
  ticket.priority = priority ?? ticket.priority;
  if (note !== undefined) ticket.note = note;
  return ticket;
});

/** Arrange for a person to ring the customer about a ticket */
export const scheduleCallback = tool((session: Session, ticket: Int, at: Date) => {
  findTicket(ticket, session).callback = at;
  return `Booked for ${at.toUTCString()}`;
});

/**
 * Find the closest shop
 * @readOnly
 */
export const nearestStore = tool((position: [latitude: number, longitude: number]) => {
  const distanceTo = ([latitude, longitude]: readonly [number, number]): number =>
    Math.hypot(latitude - position[0], longitude - position[1]);
  return stores.reduce((best, store) => (distanceTo(store.at) < distanceTo(best.at) ? store : best)).name;
});

/**
 * Total what the customer spent between two times
 * @readOnly
 */
export const totalSpent = tool(async ({ from, to = new Date() }: { from: Date; to?: Date }, { customer }: Session) =>
  orders
    .filter((order) => order.customer === customer && order.placed >= from && order.placed <= to)
    .reduce((sum, order) => sum + order.total, 0),
);
