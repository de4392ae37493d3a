// Turns what another server answered into a tool's value or error. A program gets the data or the text, and the whole
// result travels with that, for a model or a client.
import { PLAIN } from "../call/run.js";
import { ToolError } from "../errors/tool-error.js";
import type { Json, JsonSchema } from "../json/schema.js";
import { copyJson, isObject, type PlainObject, sameJson } from "../json/values.js";
import { WHOLE } from "../results/answer.js";
import type { ToolContent } from "../results/blocks.js";
import { contentOf, errorOf } from "../results/content.js";
import { partsText } from "../results/parts.js";
import type { SentType } from "../results/serialise.js";
import { findBreaches } from "./output-schema.js";
import type { McpResult } from "./types.js";
import { explainVisits } from "./url-required.js";

const BREACH = "The tool ran to its end, so do not call it again. Its result does not fit its output schema.";

/** The server has already chosen what to send, so nothing is cut from its results. */
export const REMOTE_TYPES = [{}];

/** Another tool may return this value too, and then only what that tool's own type lists may be sent. */
const standingFor = <T extends object>(value: T, getWhole: () => ToolContent | undefined): T =>
  Object.defineProperty(value, WHOLE, { value: (type?: SentType) => type?.resultTypes === REMOTE_TYPES && getWhole() });

/** The protocol's own keys are about one connection, such as which server answered. */
function ownMeta(meta: PlainObject | undefined): PlainObject | undefined {
  const entries = Object.entries(meta ?? {}).filter(([key]) => !key.startsWith("io.modelcontextprotocol/"));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** `returns` is the tool's output schema, if it has one. Throws a `ToolError` for a result that says it failed. */
export function valueIn({ content = [], structuredContent, isError, _meta }: McpResult, returns?: JsonSchema): unknown {
  const data = structuredContent as Json | undefined;
  const isBroken = returns && !isError && (data === undefined || findBreaches(returns, data).length > 0);
  const whole = contentOf(isBroken ? [BREACH, ...content] : content, data, ownMeta(_meta));
  if (isError) throw standingFor(errorOf(whole), () => whole);
  if (content.some(({ type }) => type !== "text")) return whole;

  const plain = data !== undefined && (returns || content.length === 0) ? data : partsText(content);
  if (isObject(plain)) {
    // The text may repeat what middleware has taken out of the data, so it goes along only with data that is unchanged.
    const copy = copyJson(plain);
    return standingFor(copy, () => (sameJson(copy, plain) ? whole : undefined));
  }
  const isOnlyText =
    !isBroken && data === undefined && !whole._meta && sameJson(content, [{ type: "text", text: plain }]);
  return isOnlyText ? plain : Object.assign(whole, { [PLAIN]: plain });
}

/** The error that a model is to read, where a request failed for a reason that it can act on. Any other stays hidden. */
export function explained(error: unknown): unknown {
  const { code, message } = Object(error);
  const told = (text: string, kind?: "timeout" | "aborted"): ToolError =>
    new ToolError(text, { code: kind, cause: error });
  // Each SDK has codes of its own. These two stop the rest of the response, since the server may still be at work.
  if (code === "REQUEST_TIMEOUT" || code === -32_001)
    return told("The call timed out. Whether it took effect is unknown.", "timeout");
  if (code === "CONNECTION_CLOSED" || (code === -32_000 && /Connection closed$/.test(message)))
    return told("The connection to the server closed. Whether the call took effect is unknown.", "aborted");
  // Some servers refuse arguments with an error of the protocol.
  if (code === -32_602) return told(`${message}`);
  if (code === -32_021 || code === "CAPABILITY_NOT_SUPPORTED")
    return told(`The tool did not finish: it needs something that this client does not support. ${message}`);
  return Object(error).constructor?.name === "UnauthorizedError"
    ? told("The tool did not run: the user must first sign in to its server.")
    : (explainVisits(error) ?? error);
}
