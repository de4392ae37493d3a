// A tool loop on Anthropic's Messages API, with a context. Needs `@anthropic-ai/sdk` and ANTHROPIC_API_KEY.
//   node --import toolsig/register main.ts "Which of my orders are still on their way?"
import Anthropic from "@anthropic-ai/sdk";
import { type Context, forAnthropic, tool, toolset } from "toolsig";

const ORDERS = [
  { customer: "ann", item: "kettle", status: "shipped" },
  { customer: "ann", item: "teapot", status: "delivered" },
  { customer: "bob", item: "toaster", status: "shipped" },
];

/** Lists the items that the customer has ordered */
const listOrders = tool(({ customer }: Context<{ customer: string }>, status?: "shipped" | "delivered") =>
  ORDERS.filter((order) => order.customer === customer && (!status || order.status === status)).map(({ item }) => item),
);

const client = new Anthropic();
const model = process.env.MODEL ?? "claude-sonnet-4-6";
const claude = forAnthropic(toolset(listOrders));
const messages: Anthropic.MessageParam[] = [
  { role: "user", content: process.argv[2] ?? "Which of my orders are still on their way?" },
];

for (let turn = 0; turn < 10; turn++) {
  const reply = await client.messages.create({ model, max_tokens: 1024, messages, tools: claude.tools });
  for (const block of reply.content) if (block.type === "text") console.log(block.text);

  // The model never sees the context, so it cannot ask for someone else's orders.
  const results = await claude.run(reply, { context: { customer: "ann" } });
  // The API may pause a long turn, which goes on once it is sent back.
  if (results.length === 0 && reply.stop_reason !== "pause_turn") break;
  messages.push(...claude.history(reply), ...results);
}
