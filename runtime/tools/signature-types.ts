// What the compiler can tell from a tool's function. Every user's compiler works these out, so they are kept cheap.
import type { JsonObject } from "../json/schema.js";
import type { ContentBlock, ToolContent } from "../results/blocks.js";
import type { ToolImage } from "../results/image.js";
import type { IsHidden } from "./context.js";

export type AnyFunction = (...args: unknown[]) => unknown;

/** The parameters of a function, as a tuple. */
export type Args<F> = F extends (...args: infer A) => unknown ? A : never;

export type Returned<F> = F extends (...args: never) => infer R ? Awaited<R> : unknown;

type IsAny<T> = 0 extends 1 & T ? true : false;

/** What `invoke` gives for a function: its awaited value, or for a generator, what that returns or last yields. */
export type ResultOf<F> = Final<Returned<F>>;

type Final<R> =
  IsAny<R> extends true
    ? R
    : R extends AsyncGenerator<infer Y, infer T, never>
      ? LastOf<Y, T>
      : IsStream<R> extends true
        ? Yielded<R>
        : R;
type IsStream<R> = R extends AsyncIterable<unknown> ? (keyof R extends keyof AsyncGenerator ? true : false) : false;
type Yielded<R> = R extends AsyncIterable<infer Y> ? Y : never;
type LastOf<Y, T> = unknown extends T ? Y : T extends void ? Y : T;

type Text = Date | URL | bigint | Uint8Array | ArrayBuffer | RegExp;
// biome-ignore lint/complexity/noBannedTypes: any function at all is left out.
type Callable = Function;

type CodecsOf<F> = "~codecs" extends keyof F ? NonNullable<F["~codecs"]> : never;

/** Whether plain data can pass for a class. The transformer can tell the two apart, but a type cannot. */
type HasLookAlikes<Class> = {
  [K in keyof Class as IsMethod<Class[K]> extends true ? never : K]: Class[K];
} extends Class
  ? true
  : false;

/** A value of this type as it is sent: a `Date` is a `string`, and methods are gone. */
export type Sent<T, C = never> = unknown extends T
  ? T
  : T extends string | number | boolean | null | undefined
    ? T
    : [Encoded<T, C>] extends [never]
      ? SentPlain<T, C>
      : Encoded<T, C>;

type Encoded<T, C, Each = C> = Each extends { encode(value: infer Class): infer Json }
  ? T extends Class
    ? SentValue<Json, C> | (HasLookAlikes<Class> extends true ? SentPlain<T, C> : never)
    : never
  : never;

type SentPlain<T, C> = T extends Text
  ? string
  : T extends { toJSON(): infer J }
    ? T extends J
      ? SentObject<T, C>
      : Sent<J, C>
    : T extends readonly unknown[]
      ? { -readonly [K in keyof T]: SentValue<T[K], C> }
      : T extends ReadonlyMap<infer K, infer V>
        ? [K] extends [string | number]
          ? { [key: string]: Sent<V, C> }
          : [SentValue<K, C>, SentValue<V, C>][] | { [key: string]: Sent<V, C> }
        : T extends ReadonlySet<infer Item>
          ? SentValue<Item, C>[]
          : SentObject<T, C>;

type SentObject<T, C> = [T, "stack"] extends [Error, keyof T]
  ? { name: string }
  : { -readonly [K in keyof T as K extends symbol ? never : IsMethod<T[K]> extends true ? never : K]: Sent<T[K], C> };
type IsMethod<T> = unknown extends T
  ? false
  : [NonNullable<T>] extends [never]
    ? false
    : NonNullable<T> extends Callable
      ? true
      : false;

/** The same where a value cannot be left out, so that `undefined` becomes `null`. */
type SentValue<T, C> = unknown extends T ? T : T extends void ? null : Sent<T, C>;

/** A tool's results as a user interface gets them, the preliminary ones too. */
export type OutputOf<F> = Shown<
  ResultOf<F> | (IsStream<Returned<F>> extends true ? Yielded<Returned<F>> : never),
  CodecsOf<F>
>;
type Shown<T, C> = unknown extends T
  ? T
  : T extends ToolImage
    ? { "toolsig:image": string; mediaType: string }
    : T extends ToolContent
      ? { "toolsig:content": ContentBlock[] }
      : T extends McpResult
        ? keyof T extends McpKey
          ? ShownMcp<T, C>
          : string extends keyof T
            ? ShownMcp<T, C>
            : SentValue<T, C>
        : SentValue<T, C>;

type McpResult = { content: readonly ContentBlock[] };
type McpKey = "content" | "structuredContent" | "isError" | "_meta";

/** An MCP result is stored as its data, with any blocks that say more. A failure is no output. */
type ShownMcp<T, C> = { "toolsig:content"?: ContentBlock[] } & (T extends {
  structuredContent: infer Data extends object;
}
  ? Sent<Data, C>
  : unknown);

type IsSame<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** A model writes a numeric enum's member by its name, which the compiler cannot give. */
type NumberInput<T extends number> = `${T}` extends `${infer Literal extends number}`
  ? `${T}` extends `${string}${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`
    ? IsSame<T, Literal> extends true
      ? T
      : string
    : number
  : number;

/** A value of this type as a model writes it. */
type Input<T, C> = unknown extends T
  ? unknown
  : T extends string | boolean | null | undefined
    ? T
    : T extends number
      ? NumberInput<T>
      : [Decoded<T, C>] extends [never]
        ? PlainInput<T, C>
        : Decoded<T, C>;

type Decoded<T, C, Each = C> = Each extends { decode(json: infer Json): infer Class }
  ? T extends Class
    ? Input<Json, C> | (HasLookAlikes<Class> extends true ? PlainInput<T, C> : never)
    : never
  : never;

type PlainInput<T, C> = T extends Text
  ? string
  : T extends ReadonlyMap<infer K, infer V>
    ? [K] extends [string]
      ? { [key: string]: Input<V, C> }
      : [Input<K, C>, Input<V, C>][]
    : T extends ReadonlySet<infer Item>
      ? Input<Item, C>[]
      : { -readonly [K in keyof T]: Input<T[K], C> };

type Visible<A extends unknown[]> = A extends []
  ? []
  : A extends [(infer First)?, ...infer Others]
    ? A extends Others
      ? A
      : IsHidden<First> extends true
        ? Visible<Others>
        : [A[0], ...Visible<Others>]
    : A;

type NotFlattened = Text | readonly unknown[] | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown>;
type IsUnion<T, All = T> = T extends unknown ? ([All] extends [T] ? false : true) : never;

/** The one object whose properties a model writes, or `never` where it writes the parameters by their names. */
export type LoneObject<F> =
  Visible<Args<F>> extends [infer Only]
    ? unknown extends Only
      ? never
      : [Only] extends [object | undefined]
        ? Flattened<NonNullable<Only>, undefined extends Only ? true : false>
        : never
    : never;

type Flattened<T, IsOptional> = [T] extends [NotFlattened]
  ? never
  : true extends IsUnion<T>
    ? never
    : string extends keyof T
      ? never
      : [IsOptional, Partial<T>] extends [false, unknown] | [true, T]
        ? T
        : never;

/** A tool's arguments as a model writes them. The names of positional parameters are no part of a type. */
export type InputOf<F> = "~supplied" extends keyof F
  ? Omit<AllInput<F>, keyof NonNullable<F["~supplied"]>>
  : AllInput<F>;

type AllInput<F> = "~input" extends keyof F
  ? NonNullable<F["~input"]>
  : [LoneObject<F>] extends [never]
    ? JsonObject
    : [Decoded<LoneObject<F>, CodecsOf<F>>] extends [never]
      ? Input<LoneObject<F>, CodecsOf<F>>
      : JsonObject;

/** The names of a tool's arguments, where they can be known. */
export type ArgumentName<F> = [LoneObject<F>] extends [never] ? string : keyof LoneObject<F> & string;
