import type { CallOptions, Toolset } from "toolsig";
import { type OpenWay, serveWays } from "./ways.js";

const invoking =
  (options?: CallOptions<unknown>, change = (tools: Toolset): Toolset => tools): OpenWay =>
  (given) => {
    const tools = change(given);
    return { request: (name, text) => () => tools.invoke(name, text, options) };
  };

const withMiddleware = invoking(undefined, (tools) => tools.use((_call, next) => next()));

const WAYS = {
  "`invoke`": invoking(),
  "… with `onCall`": invoking({ onCall() {} }),
  "… with a signal and a timeout": invoking({ signal: new AbortController().signal, timeoutMs: 10_000 }),
  "… with a middleware": withMiddleware,
  // These differ in their tools' source.
  "… with a zod schema as `input`": invoking(),
  "… with `input` and a middleware": withMiddleware,
  "… with a `check` rule": invoking(),
  "… of a stream of three values": invoking(),
};
export type OptionWay = keyof typeof WAYS;

serveWays(WAYS);
