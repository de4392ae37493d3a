import type { McpCall } from "../call/mcp-call.js";
import type { FrameworkOptions } from "../frameworks/bridge.js";

/** The options of `registerMcp`. */
export type McpOptions<C = unknown> = Omit<FrameworkOptions<C, McpCall>, "caller" | "asWritten"> & {
  /** Keys that a client adds to every call's arguments, such as `traceId`. They are dropped unless a tool declares them. */
  ignoreKeys?: readonly string[] | undefined;
  /**
   * By default `outputSchema` says only names, types and descriptions, so that an upstream's drift cannot break it.
   * `true` lists the exact schema, and `false` lists none.
   */
  returns?: boolean | undefined;
  /** How long a question to the user stays open. Default: 600,000, which is ten minutes. */
  askTimeoutMs?: number | undefined;
  /** How many calls this process may hold while their clients fetch an answer, in revision 2026-07-28. Default: 1,000. */
  maxWaiting?: number | undefined;
  /** How many questions one call may ask in revision 2026-07-28. Default: 10, after which the official client gives up. */
  maxRounds?: number | undefined;
};
