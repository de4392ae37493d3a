import { type AnyToolset, type CallOptions, type Context, forOpenAI, type Int, tool, toolset } from "toolsig";

/** A customer's order */
interface Order {
  id: string;
  status: Status;
  placedAt: Date;
}
type Status = "open" | "shipped";

export function openShop() {
  const log: string[] = [];
  const row = { id: "o1", status: "open" as const, placedAt: new Date(0), card: "secret" };
  /**
   * Looks an order up
   * @readOnly
   */
  const getOrder = tool((id: string): Order => ({ ...row, id }));
  /**
   * Lists the user's orders
   * @param limit How many
   * @maximum 50
   * @readOnly
   */
  const listOrders = tool(({ user }: Context<{ user: string }>, limit: Int = 2): Order[] =>
    Array.from({ length: limit }, (_, index) => ({ ...row, id: `${user}${index}` })),
  );
  /**
   * Gives a customer their money back
   * @example My parcel arrived broken
   * @example refund("o1"); // zebra
   * @destructive
   */
  const refund = tool((orderId: string, cents = 500) => void log.push(`refund ${orderId} ${cents}`));
  /** Sends a message to a customer */
  const notify = tool(async (text: string) => {
    await new Promise((resolve) => setTimeout(resolve, text === "slow" ? 30 : 0));
    if (text === "crash") throw new Error("secret");
    return log.push(`notify ${text}`);
  });
  return { log, tools: toolset({ getOrder, listOrders, refund, notify }) };
}

/** What a model is told of one call. */
export async function ask(tools: AnyToolset, name: string, args: object, options: CallOptions = {}): Promise<string> {
  const tool_calls = [{ id: "c1", function: { name, arguments: JSON.stringify(args) } }];
  const settings = { context: { user: "ann" }, onError() {}, ...options };
  return (await forOpenAI(tools).run({ choices: [{ message: { tool_calls } }] }, settings as never))[0].content;
}
