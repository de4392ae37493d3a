// The shapes of the OpenAI Agents SDK. They are restated here, since `toolsig` imports nothing.
import type { JsonSchema } from "../../json/schema.js";

/** What a `context` function is given for each call. */
export interface OpenAIAgentsCall<Own = unknown> {
  /** The `context` of the run. */
  context: Own;
  callId: string | undefined;
}

export interface CallName {
  toolName: string;
  callId: string;
}

export interface RunContext<Own> {
  context: Own;
  usage?: { requests: number };
  isToolApproved(call: CallName): boolean | undefined;
}

export interface Agent {
  on(
    event: "agent_tool_start",
    listener: (
      run: RunContext<unknown>,
      tool: unknown,
      details: { toolCall: { type?: string | undefined; callId?: string | undefined } },
    ) => void,
  ): unknown;
}

export interface ObjectSchema {
  type: "object";
  properties: Record<string, JsonSchema>;
  required: string[];
  additionalProperties: false;
}

/** What the `fields` option may add to a tool. */
export interface OpenAIAgentsFields {
  deferLoading?: boolean;
  allowedCallers?: ["direct" | "programmatic", ...("direct" | "programmatic")[]];
  providerData?: Record<string, unknown>;
  // biome-ignore lint/suspicious/noExplicitAny: a guardrail's type names most of the SDK.
  inputGuardrails?: any[];
}

/** An entry of an agent's `tools`, for runs whose context is `Own`. */
export interface OpenAIAgentsTool<Own = unknown> extends OpenAIAgentsFields {
  type: "function";
  name: string;
  description: string;
  parameters: ObjectSchema;
  strict: boolean;
  outputSchema?: ObjectSchema;
  errorFunction?(run: unknown, error: unknown): unknown;
  isEnabled(run?: RunContext<unknown>, agent?: Agent): Promise<boolean>;
  needsApproval(run: RunContext<unknown>, input: unknown, callId?: string): Promise<boolean>;
  invoke: (
    run: RunContext<Own>,
    input: string,
    details?: { toolCall?: { callId: string; status?: string }; signal?: AbortSignal },
  ) => Promise<unknown>;
}
