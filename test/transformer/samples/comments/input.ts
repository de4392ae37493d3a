/** @file This is about the file, not its first tool. */
import { tool } from "toolsig";

/**
 * Installs @acme/cli for the user, as admin@example.com. Uses the @default registry.
 *
 * - See {@link Registry} or {@link https://example.com/docs | the docs}.
 *   - **Nested** Markdown survives.
 *
 * ```ts
 * @decorator
 * install();
 * ```
 * @see elsewhere
 * @param {number} name - The package,
 *   on two lines
 * @returns {object} - Whether it worked
 */
export const prose = tool((name: string) => name !== "");

export const inTheBody = tool((name: string) => {
  /**
   * @description Found in the body.
   * @param {boolean} name - The signature overrules the comment.
   */
  void name;
});

export const onTheFunction = tool(
  /** On the function itself. @param id Which one */
  (id: string) => void id,
);

/** Not this one. */
/** Quotes " ' ` ${x} \ </script> <!-- 日本語 🙂 *\/ stay text. */
export const hostile = tool(() => {});

/** A postal address */
interface Address {
  /** From the property */
  city: string;
  zip: string /** Trails its property */;
  country: string;
}
/** An ISO code */
type Currency = string;

/**
 * @param to.zip From the tag
 * @param lines[].sku What to send
 * @param near From the tag
 */
export const nearest = tool(
  (
    to: Address,
    from: Address,
    lines: { sku: string }[],
    currency: Currency,
    /** From the parameter */ near: Currency,
  ) => void [to, from, lines, currency, near],
);

/**
 * @param options The whole
 * @param options.city By its dotted name
 * @param zip By its own name
 */
export const destructured = tool(({ city, zip, /** On the binding */ country }: Address) => void [city, zip, country]);

interface Annotated {
  /**
   * A city
   * @example "Oslo"
   * @example Lima
   */
  city: string;
  /** @example twelve */
  count: number;
  /** @deprecated Use `city`. */
  town?: string;
}
/**
 * Old.
 * @deprecated
 * @example { "city": "Oslo", "count": 1 }
 * @example annotated({ city: "Oslo", count: 1 })
 */
export const annotated = tool((_input: Annotated) => {});

/**
 * @title Delete a file
 * @destructive
 * @idempotent
 * @readOnly false
 */
export const hinted = tool(() => {});

/** Adds two numbers @param a first @param b second @returns the sum */
export const oneLine = tool((a: number, b: number) => a + b);

/** 天気を取得します。@param city：都市名 */
export const japanese = tool((city: string) => void city);

interface Loosely {
  /** @min 1 @max 5 */
  short: number;
  /** @minlength: 2 */
  cased: string;
  /** A name @pattern ^[a-z ]+$ */
  spaced: string;
  /** @pattern /[a-z]+/ */
  delimited: string;
  /** @pattern "^a+$" */
  quoted: string;
}
export const looselyWritten = tool((_input: Loosely) => {});
