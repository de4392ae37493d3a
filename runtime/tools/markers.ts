/** Tells the transformer that a number is an {@link Int}. An intersection brand would break `Record<Int, T>`. */
export declare enum IntMark {}

/** A `number` that is advertised and checked as an integer. */
export type Int = number | IntMark;

/**
 * Marks a parameter that the caller supplies and the model never sees.
 * @example tool((query: string, { userId }: Context<{ userId: string }>) => search(userId, query))
 */
export type Context<T extends object> = T & { readonly "~context"?: never };
