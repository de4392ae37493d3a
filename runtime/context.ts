import type { Context } from "./markers.js";

/** `any` and index signatures have every key, so the marker counts only where it is declared. */
type DeclaredKeys<T> = keyof { [K in keyof T as string extends K ? never : K]: 0 };

type Unmarked<P> = P extends Context<infer T> ? T : never;

type Demand<P> = 0 extends 1 & P
  ? never
  : [NonNullable<P>] extends [never]
    ? never
    : "~context" extends DeclaredKeys<NonNullable<P>>
      ? (context: Unmarked<NonNullable<P>> | Extract<P, undefined>) => void
      : never;

type Demands<A extends unknown[]> = { [K in keyof A]-?: Demand<A[K]> }[number];

/** The context that a function's `Context<T>` parameters ask for: `unknown` where it has none. */
export type ContextOfFunction<F> = F extends (...args: infer A) => unknown
  ? Demands<A> | ((context: unknown) => void) extends (context: infer C) => void
    ? C
    : never
  : unknown;
