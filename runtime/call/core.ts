// What the path of a call knows of the call and of its tool.
import type { Decoded } from "../decode/decoded.js";
import type { Repair } from "../decode/repair-kinds.js";
import type { Answer, Conversion } from "../results/answer.js";
import type { SentType } from "../results/serialise.js";
import type { AnyTool } from "./any-tool.js";
import type { CallIdentity, CallSettings, Middleware, Outcome, PendingCall } from "./types.js";

/** Middleware, with the tool as it was when that was added. A later prefix must not hide the tool from a guard. */
export interface Layer {
  readonly wrap: Middleware;
  readonly tool: AnyTool;
}

/** What `toolsig/paged` adds to a tool. */
export interface Pager {
  /** Gives the answer that `write` makes, or a preview if that is too large. It stores the whole, unless that `isStored`. */
  page<Sent extends Answer>(
    write: (settings: CallSettings) => Sent | Promise<Sent>,
    call: CallIdentity & Pick<CheckedCall, "tool">,
    settings: CallSettings,
    isStored?: boolean,
  ): Promise<Sent>;
  fits(text: string, settings: CallSettings): boolean;
}

/** The working part of a tool. */
export interface Core {
  readonly result: SentType;
  /** What each value of a streaming tool is cut to. No other tool has it. */
  readonly yields?: SentType | undefined;
  readonly toModel?: Conversion | undefined;
  readonly pager?: Pager | undefined;
  /** Other tools' results name this one, so a toolset never drops or renames it. */
  readonly isPinned?: true;
  /** The outermost first. */
  readonly middleware: readonly Layer[];
  /** Applies the `check` rule, which may throw, and tells whether the call needs approval. Absent if there are no rules. */
  readonly rules: ((args: Decoded, settings: CallSettings) => Promise<boolean>) | undefined;
  /** Runs a call that has passed its guards. */
  perform(call: ValidCall, settings: CallSettings): unknown;
}

/** A call whose tool has been looked up, and whose arguments have been decoded. Every later step reads this. */
export interface CheckedCall extends CallIdentity {
  readonly tool: AnyTool | undefined;
  readonly core: Core | undefined;
  /** The arguments as they came. */
  readonly sent: unknown;
  readonly repairs: Repair[];
  readonly args: Decoded | undefined;
  /** Why the call is answered without running. */
  readonly refusal: unknown;
  /** Where the call came through another tool, such as `call_tool`, this writes it as a call of that one. */
  readonly via?: ((call: PendingCall) => PendingCall) | undefined;
  /** The call that the user was shown and has approved, where they were asked ahead. */
  readonly approved?: PendingCall | undefined;
  /** Replaces the `approve` option for this call, but not for the calls that a program makes inside it. */
  readonly approve?: CallSettings["approve"];
  /** A framework's hooks have seen the defaults, so the function must get those, whatever its own are. */
  readonly isShown?: boolean;
  /** Is given each value that a streaming tool yields. The tool waits for it. */
  readonly onYield?: ((value: unknown) => unknown) | undefined;
}

/** A call whose arguments fit its tool. */
export interface ValidCall extends CheckedCall {
  readonly tool: AnyTool;
  readonly core: Core;
  readonly args: Decoded;
}

export const isValid = <Checked extends CheckedCall>(call: Checked): call is Checked & ValidCall =>
  !!call.args && !call.refusal;

/** Turns how a call ended into what its caller gets. */
export type Send<Sent, Checked = CheckedCall> = (outcome: Outcome, call: Checked, settings: CallSettings) => Sent;
