// Run with: node --import toolsig/register examples/support-agent/main.ts
import { ToolError, toolset } from "toolsig";
import * as support from "./tools.js";

const tools = toolset(support);

// What a model might ask for, a slip included.
const calls: [name: string, args: object][] = [
  ["searchOrders", { filter: { all: [{ placedAfter: "2026-10-01T00:00:00Z" }, { not: { status: "refunded" } }] } }],
  ["getOrder", { id: "ord_999" }],
  ["changeAddress", { id: "ord_123", changes: { street: "2 Harbour Road" } }],
  ["labelOrder", { id: "ord_123", labels: { complaint: "late" } }],
  ["refund", { id: "ord_123", method: { to: "card" }, amount_cents: 500 }],
  ["refund", { id: "ord_123", method: { to: "card" }, amount: 500 }],
  ["openTicket", { subject: "Parcel arrived damaged", priority: "Urgent" }],
  ["updateTicket", { id: 1, note: null }],
  ["scheduleCallback", { ticket: 1, at: "2027-01-04T10:00:00+01:00" }],
  ["nearestStore", { position: [60.39, 5.32] }],
  ["totalSpent", { from: "2026-01-01T00:00:00Z" }],
];

for (const [name, args] of calls) {
  try {
    const result = await tools.invoke(name, JSON.stringify(args), {
      context: { customer: "cus_1" },
      approve: () => true,
    });
    console.log(`${name}: ${JSON.stringify(result) ?? "done"}`);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    console.log(`${name} refused (${error.code}): ${error.message}`);
  }
}
