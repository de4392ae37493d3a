// The tools that every framework's tests offer.
import { type Context, image, tool, toolset } from "toolsig";
import { PNG, weather } from "../providers/weather.js";

enum Level {
  Low,
  High,
}

export const SECRET = "postgres://admin:hunter2@db";
export const REFUND = { due: "2030-01-02T00:00:00Z", level: "High" };

class Customer {
  name = "Ann";
  protected database = SECRET;
}

export function openShop() {
  const log: unknown[] = [];
  let started = (_signal: AbortSignal) => {};
  const waiting = new Promise<AbortSignal>((resolve) => {
    started = resolve;
  });

  /**
   * @title Refund an order
   * @destructive
   */
  const refund = tool((due: Date, level: Level) => void log.push([due.getUTCFullYear(), level]));
  /** @idempotent */
  const save = tool(async (item: string) => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    log.push(item);
  });
  /** @readOnly */
  const list = tool(() => log.map(String));
  const crash = tool(() => {
    throw new Error(SECRET);
  });
  const whoami = tool((context?: Context<{ user: string }>) => context?.user ?? "nobody");
  const wait = tool((signal: AbortSignal) => new Promise<void>(() => started(signal)));
  const snap = tool(() => image(PNG, "image/png"));
  const customer = tool(() => new Customer());
  const search = tool((query: { $top?: number; filter: Record<string, unknown> }) => query);

  return { log, waiting, tools: toolset(weather, refund, save, list, crash, whoami, wait, snap, search, customer) };
}

/** Tools whose repairs and defaults matter to a hook. */
export function openStaging() {
  const deployed: string[] = [];
  const paid: number[] = [];
  const deploy = tool((env: "staging" | "production" = "production") => void deployed.push(env));
  const pay = tool((amount = 500) => void paid.push(amount), { needsApproval: (amount = 500) => amount > 100 });
  return { deployed, paid, tools: toolset({ deploy, pay }) };
}
