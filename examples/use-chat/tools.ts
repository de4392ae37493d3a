import { setTimeout } from "node:timers/promises";
import type { InferUITools, UIDataTypes, UIMessage } from "ai";
import { ToolError, toAiSdk, tool, toolset } from "toolsig";

interface OrderQuery {
  /** Such as "A-1" */
  orderId: string;
}

const orders = new Map([["A-1", { item: "Kettle", cents: 4500, placed: new Date("2027-01-02"), margin: 0.4 }]]);

function findOrder(orderId: string) {
  const order = orders.get(orderId);
  if (!order) throw new ToolError(`There is no order ${orderId}.`);
  return order;
}

/** Looks up an order */
const getOrder = tool(({ orderId }: OrderQuery): { item: string; placed: Date } => findOrder(orderId));

async function* follow(orderId: string) {
  findOrder(orderId);
  for (const place of ["the warehouse", "the van"]) {
    yield { place, isDelivered: false };
    await setTimeout(500);
  }
  yield { place: "your door", isDelivered: true };
}

/** Follows an order's parcel until it arrives */
const trackParcel = tool(({ orderId }: OrderQuery) => follow(orderId));

/**
 * Pays an order back
 * @destructive
 */
const refund = tool(({ orderId, to = "card" }: OrderQuery & { to?: "card" | "voucher" }) => ({
  cents: findOrder(orderId).cents,
  to,
}));

export const tools = toAiSdk(toolset({ getOrder, trackParcel, refund }));

/** The page imports only this type, so none of the code above reaches the browser. */
export type ShopMessage = UIMessage<unknown, UIDataTypes, InferUITools<typeof tools>>;
