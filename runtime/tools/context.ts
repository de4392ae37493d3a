// Every user's compiler works these out for every tool, so the cheapest test comes first.
import type { Context } from "./markers.js";

/** `any`, `never` and index signatures have every key, so the marker counts only where it is declared. */
type DeclaredKeys<T> = keyof { [K in keyof T as string extends K ? never : K]: 0 };

type IsMarked<P, Mark = "~context"> = 0 extends 1 & P
  ? false
  : [P] extends [never]
    ? false
    : [Mark & DeclaredKeys<P>] extends [never]
      ? false
      : true;

/** Whether the caller supplies a parameter of this type, so that the model never sees it. */
export type IsHidden<P> = unknown extends P
  ? false
  : NonNullable<P> extends AbortSignal
    ? true
    : IsMarked<NonNullable<P>, "~context" | "~caller">;

type Unmarked<P> = P extends Context<infer T> ? T : never;

type Demand<P> = "~context" extends keyof NonNullable<P>
  ? IsMarked<NonNullable<P>> extends true
    ? (context: Unmarked<NonNullable<P>> | Extract<P, undefined>) => void
    : never
  : never;

type Demands<A extends unknown[]> = { [K in keyof A]-?: Demand<A[K]> }[number];

/**
 * A function that takes the context, for each `Context<T>` parameter of `F`.
 * The first few are inferred one by one, since a tuple of named parameters is a costly new type for each function.
 */
export type ContextDemands<F> = F extends (
  a: infer A,
  b: infer B,
  c: infer C,
  d: infer D,
  e: infer E,
  ...others: infer Others
) => unknown
  ? Demand<A> | Demand<B> | Demand<C> | Demand<D> | Demand<E> | Demands<Others>
  : never;
