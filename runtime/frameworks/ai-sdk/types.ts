// The shapes of the AI SDK, versions 6 and 7. They are restated here, since `toolsig` imports nothing.

import type { StandardSchema } from "../../decode/standard.js";
import type { Json, JsonObject } from "../../json/schema.js";
import type { InputOf, OutputOf } from "../../tools/signature-types.js";
import type { ByName, ContextOf } from "../../tools/toolset-types.js";

/** What the AI SDK passes with each call. */
export interface AiSdkCall {
  toolCallId: string;
  messages: unknown[];
  abortSignal?: AbortSignal | undefined;
  /** The tool's entry in `toolsContext`. */
  context?: unknown;
  /** What version 6 passes in place of `context`. */
  experimental_context?: unknown;
  /** What Mastra passes with all the calls of a run. */
  requestContext?: object;
  /** Gives Mastra's conversation so far. */
  getMessages?: () => readonly unknown[];
}

/** What the `fields` option may add to a tool. */
export interface AiSdkFields {
  providerOptions?: Record<string, Record<string, Json>>;
  metadata?: JsonObject;
  deferLoading?: boolean;
}

export type ModelOutput =
  | { type: "text"; value: string }
  | { type: "json"; value: Json }
  // biome-ignore lint/suspicious/noExplicitAny: the two versions have no part for a picture in common that is current.
  | { type: "content"; value: any[] };

/** A value of the AI SDK's `tools`. */
export interface AiSdkTool<Input = unknown, Output = unknown, C = unknown> extends AiSdkFields {
  description?: string;
  inputSchema: StandardSchema<unknown, Input>;
  inputExamples?: { input: Input }[];
  outputSchema: StandardSchema<unknown, Output>;
  /** Has the SDK's types demand a `C` in `toolsContext`. It is never set. */
  contextSchema?: StandardSchema<unknown, C>;
  strict: boolean;
  needsApproval?(input: Input, call: AiSdkCall): Promise<boolean>;
  execute(input: Input, call: AiSdkCall): Promise<Output>;
  toModelOutput(result: { input?: unknown; output: unknown }): ModelOutput | Promise<ModelOutput>;
}

/** The characters of a name for which the types know that a model sees `_`. */
type Separator = "." | "/" | ":" | " " | "$";

type Portable<Name> = Name extends `${string}${Separator}${string}` ? Underscored<Name> : Name;
type Underscored<Name, Done extends string = ""> = Name extends `${infer First}${infer Rest}`
  ? Underscored<Rest, `${Done}${First extends Separator ? "_" : First}`>
  : Done;

/** `Shared` is the context that every tool needs, where the toolset's middleware takes more than its tools do. */
type Typed<T, C, Shared = unknown extends C ? unknown : ContextOf<T> extends C ? unknown : C> = {
  -readonly [Name in keyof T as Portable<Name>]: AiSdkTool<
    InputOf<T[Name]>,
    OutputOf<T[Name]>,
    unknown extends C ? unknown : ContextOf<T[Name]> & Shared
  >;
};

/** What `toAiSdk` gives for the tools `T` of a toolset: each under the name that a model sees. The SDK is to supply `C`. */
export type AiSdkTools<T, C = unknown> = unknown extends T
  ? Record<string, AiSdkTool<unknown, unknown, C>>
  : string extends keyof T | keyof ByName<T>
    ? Record<string, AiSdkTool<unknown, unknown, C>>
    : Typed<ByName<T>, C>;
