// What the MCP SDKs pass with a call. It is written out here, so that neither SDK has to be installed.

export type LogLevel = "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency";

export interface McpCapabilities {
  elicitation?: { form?: unknown; url?: unknown } | undefined;
}

/** A request or a notification. */
export interface McpMessage {
  method: string;
  params?: Record<string, unknown> | undefined;
}

export interface McpRequestOptions {
  signal?: AbortSignal | undefined;
  /** In milliseconds. */
  timeout?: number | undefined;
}

/** The answer to a question that was put to the user. */
export interface McpElicitResult {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, unknown> | undefined;
}

type SampledBlock = { type: string; text?: string };

/** What the client's model wrote. It has several blocks only if the request gave it tools. */
export interface McpSamplingResult {
  model: string;
  role: "user" | "assistant";
  content: SampledBlock | SampledBlock[];
  stopReason?: string | undefined;
}

/** What SDK 2 passes with each call. On SDK 1, these are added to what that passes. */
export interface McpCall {
  sessionId?: string | undefined;
  http?: {
    req?: Request;
    authInfo?: { token: string; clientId: string; scopes: string[]; extra?: Record<string, unknown> } | undefined;
  };
  mcpReq: {
    id: string | number;
    signal: AbortSignal;
    _meta?: Record<string, unknown> | undefined;
    envelope?: { "io.modelcontextprotocol/clientCapabilities"?: McpCapabilities };
    inputResponses?: Record<string, unknown>;
    droppedInputResponseKeys?: string[];
    requestState?(): unknown;
    notify(notification: McpMessage): Promise<void>;
    send(request: McpMessage, options?: McpRequestOptions): Promise<unknown>;
    log(level: LogLevel, data: unknown): Promise<void>;
    /** Asks the client's model, with the parameters of `sampling/createMessage`. */
    requestSampling(params: Record<string, unknown>): Promise<McpSamplingResult>;
    /** Asks the user, with the parameters of `elicitation/create`. */
    elicitInput(params: Record<string, unknown>): Promise<McpElicitResult>;
  };
}
