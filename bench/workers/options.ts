import type { CallOptions } from "toolsig";
import { type OpenWay, serveWays } from "./ways.js";

const invokeWith =
  (options: CallOptions<unknown>): OpenWay =>
  (tools) => ({ request: (name, text) => () => tools.invoke(name, text, options) });

const WAYS = {
  None: invokeWith({}),
  "`onCall`": invokeWith({ onCall() {} }),
  "`signal`": invokeWith({ signal: new AbortController().signal }),
  "`timeoutMs`": invokeWith({ timeoutMs: 10_000 }),
  "`limits`": invokeWith({ limits: { depth: 32 } }),
};
export type OptionWay = keyof typeof WAYS;

serveWays(WAYS);
