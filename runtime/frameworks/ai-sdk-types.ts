// The shapes of the AI SDK, versions 6 and 7. They are restated here, since `toolsig` imports nothing.
import type { Json, JsonObject } from "../json/schema.js";
import type { InputOf, OutputOf } from "../tools/signature-types.js";
import type { StandardSchema } from "../tools/standard.js";
import type { ByName } from "../tools/toolset-types.js";

/** What the AI SDK passes with each call. */
export interface AiSdkCall {
  toolCallId: string;
  messages: unknown[];
  abortSignal?: AbortSignal | undefined;
  /** The tool's entry in `toolsContext`. */
  context?: unknown;
  /** What version 6 passes in place of `context`. */
  experimental_context?: unknown;
}

/** What the `fields` option may add to a tool. */
export interface AiSdkFields {
  providerOptions?: Record<string, Record<string, Json>>;
  metadata?: JsonObject;
  deferLoading?: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: the two versions have no part for a picture in common that is current.
export type ModelOutput = { type: "text"; value: string } | { type: "content"; value: any[] };

/** A value of the AI SDK's `tools`. */
export interface AiSdkTool<Input = unknown, Output = unknown> extends AiSdkFields {
  description?: string;
  inputSchema: StandardSchema<unknown, Input>;
  inputExamples?: { input: Input }[];
  outputSchema: StandardSchema<unknown, Output>;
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

type Typed<T> = { -readonly [Name in keyof T as Portable<Name>]: AiSdkTool<InputOf<T[Name]>, OutputOf<T[Name]>> };

/** What `toAiSdk` gives for the tools `T` of a toolset: each under the name that a model sees. */
export type AiSdkTools<T> = unknown extends T
  ? Record<string, AiSdkTool>
  : string extends keyof T | keyof ByName<T>
    ? Record<string, AiSdkTool>
    : Typed<ByName<T>>;
