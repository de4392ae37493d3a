// The parts of which a result may consist.
import type { Json } from "../json/schema.js";

interface Annotated {
  annotations?: object | undefined;
  _meta?: Record<string, unknown> | undefined;
}

type Resource = { uri: string; mimeType?: string | undefined; _meta?: Record<string, unknown> | undefined } & (
  | { text: string }
  | { blob: string }
);

interface ResourceLink {
  type: "resource_link";
  uri: string;
  name: string;
  title?: string | undefined;
  description?: string | undefined;
  mimeType?: string | undefined;
  size?: number | undefined;
  icons?: object[] | undefined;
}

/** One part of a result, as the Model Context Protocol writes it. `data` and `blob` are in base64. */
export type ContentBlock = Annotated &
  (
    | { type: "text"; text: string }
    | { type: "image" | "audio"; data: string; mimeType: string }
    | { type: "resource"; resource: Resource }
    | ResourceLink
  );

/** A result of several parts. Made by {@link content}. */
export interface ToolContent {
  readonly parts: readonly ContentBlock[];
  /** The same result as data, where an MCP server sent both. */
  readonly structuredContent?: Json | undefined;
  /** What an MCP server sent for its client alone. */
  readonly _meta?: Record<string, unknown> | undefined;
  /** What is sent where parts cannot be, as inside another value. */
  toJSON(): unknown;
}

/** Matches the keys that the protocol gives a tool's result. */
export const RESULT_KEY = /^(content|structuredContent|isError|_meta|resultType)$/;
