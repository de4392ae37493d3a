/** Why a call gave no result. */
export type ToolErrorCode =
  | "unknown_tool"
  | "invalid_json"
  | "truncated"
  | "invalid_arguments"
  | "too_large"
  | "denied"
  | "timeout"
  | "aborted"
  | "failed";

/** The keys and indexes that lead from the arguments to one value. */
export type Path = (string | number)[];

/** One problem with a call's arguments. */
export interface ToolIssue {
  path: Path;
  expected: string;
  received: string;
  /** The nearest valid key or value, where one is near. */
  suggestion?: string;
}

/** The second argument of `new ToolError()`. */
export interface ToolErrorOptions {
  code?: ToolErrorCode | undefined;
  cause?: unknown;
  issues?: readonly ToolIssue[] | undefined;
}

const BRAND: unique symbol = Symbol.for("toolsig.error");

/**
 * An error whose message is written for a model. No other error's message reaches one.
 * @example throw new ToolError("That order has already shipped.")
 */
export class ToolError extends Error {
  override name = "ToolError";
  readonly code: ToolErrorCode;
  readonly issues: readonly ToolIssue[];

  constructor(message: string, options: ToolErrorOptions = {}) {
    super(message, options);
    this.code = options.code ?? "failed";
    this.issues = options.issues ?? [];
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Recognises the errors of every installed copy of toolsig. Subclasses keep the usual test. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass on the right of `instanceof`.
    return this === ToolError ? BRAND in Object(value) : super[Symbol.hasInstance](value);
  }
}

const REFUSAL: unique symbol = Symbol.for("toolsig.refusal");

/** An error that toolsig itself makes about a call, as opposed to one that the user's code makes. */
export const refusal = (message: string, options: ToolErrorOptions): ToolError =>
  Object.defineProperty(new ToolError(message, options), REFUSAL, { value: true });

/**
 * Rethrows what the user's code threw. A refusal in there is about some other call or text, as with a nested `invoke`.
 * A model would read it as "this call did not run", and it may quote data that the model must not see.
 */
export function rethrowAsFailure(error: unknown): never {
  if (!(REFUSAL in Object(error))) throw error;
  throw Object.assign(new Error(`The tool failed: ${(error as Error).message}`, { cause: error }), { code: "failed" });
}

/** Runs a function, a rule, middleware or an approver, and passes what it throws or rejects with through that. */
export function asUserCode<T>(run: () => T): T | Promise<Awaited<T>> {
  try {
    const value = run();
    const isPromise = typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
    return isPromise ? Promise.resolve(value).catch(rethrowAsFailure) : value;
  } catch (error) {
    rethrowAsFailure(error);
  }
}
