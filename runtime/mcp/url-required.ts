// A handler, or a server behind it, may need the user to visit a URL first, and throw the SDK's `UrlElicitationRequiredError`.
import type { McpCall } from "../call/mcp-call.js";
import { ToolError } from "../errors/tool-error.js";
import type { PlainObject } from "../json/values.js";
import type { Answer } from "../results/answer.js";

const URL_REQUIRED = -32_042;

/** What such an error asks for. Any other error gives `undefined`. */
function visitsIn(error: unknown): PlainObject[] | undefined {
  const { code, data } = Object(error);
  return code === URL_REQUIRED ? [data?.elicitations ?? []].flat().map(Object) : undefined;
}

/** Such an error in words for a model. */
export function explainVisits(cause: unknown): ToolError | undefined {
  const steps = visitsIn(cause)?.map(({ message, url }) => `\n- ${message} ${url}`);
  const text = `The tool did not run: the user must first sign in or confirm at a URL.${steps?.join("")}`;
  return steps && new ToolError(text, { cause });
}

/**
 * Passes the request on to the client. Before 2026-07-28 it is an error of the protocol, and is thrown. Since then it is a
 * question, after which the client calls again. If the client cannot show it, or has already, the model is told instead.
 */
export function askToVisit({ error }: Answer, { mcpReq: { envelope, inputResponses } }: McpCall): object | undefined {
  const visits = visitsIn(error?.cause);
  if (!visits) return undefined;
  if (!envelope) throw error?.cause;
  const canVisit = envelope["io.modelcontextprotocol/clientCapabilities"]?.elicitation?.url;
  if (!canVisit || visits.length === 0 || inputResponses?.["url-0"]) return undefined;
  const requests = visits.map(({ message, url }, index) => [
    `url-${index}`,
    { method: "elicitation/create", params: { mode: "url", message, url } },
  ]);
  return { resultType: "input_required", inputRequests: Object.fromEntries(requests) };
}
