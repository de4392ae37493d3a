import type { AnyTool, GorillaDefinition, OpenAIDefinition } from "../call/any-tool.js";
import type { Middleware, OptionsArgument, ToolCall } from "../call/types.js";
import type { FunctionSchema } from "../json/schema.js";
import type { ContextDemands } from "./context.js";
import type { Args, ResultOf, Returned } from "./signature-types.js";
import type { Named } from "./types.js";

/** What the compiler knows of tools that were not gathered under keys. */
type Unlisted = { [name: string]: AnyTool };

// biome-ignore lint/suspicious/noExplicitAny: any toolset must fit `Toolset<C>`, and its methods make `T` invariant.
type AnyTools = any;

/** An immutable set of tools, whose calls need a context of type `C`. `T` has each tool's type under its key. */
export interface Toolset<C = unknown, T = AnyTools> extends Iterable<AnyTool> {
  readonly schemas: FunctionSchema[];
  readonly openai: OpenAIDefinition[];
  readonly gorilla: GorillaDefinition[];
  /** The tool that a call with this name would run. */
  get(name: string): AnyTool | undefined;
  /** Checks the arguments, which are JSON text or an object, and runs the tool. A refusal is a `ToolError`. */
  invoke<Name extends string>(
    name: Known<T, Name>,
    args: unknown,
    ...options: OptionsArgument<C>
  ): Promise<ResultOf<ToolIn<T, Name>>>;
  invoke(call: ToolCall, ...options: OptionsArgument<C>): Promise<unknown>;
  /** A toolset of only these tools. */
  pick<Name extends string>(...names: Known<T, Name>[]): Toolset<C, Picked<T, Name>>;
  /** A toolset of only the tools that pass a test. */
  filter(test: (tool: AnyTool) => unknown): Toolset<C, T>;
  /** A toolset in which each name and key begins with this text. */
  prefix<Text extends string>(text: Text): Toolset<C, Prefixed<T, Text>>;
  /** A toolset whose functions run inside this middleware. The first that is added is the outermost. */
  use<Need = C>(middleware: Middleware<Need>): Toolset<C & Need, T>;
  /** These carry `C` and `T` for the compiler. They are never set. */
  readonly "~needs"?: (context: C) => void;
  readonly "~tools"?: T;
}

/** A toolset with any context. */
export type AnyToolset = Toolset<never>;

/** The `name` option of a tool, or else its key. */
type NameOf<Tool, Key> = "~name" extends keyof Tool ? (Tool extends Named<infer Name> ? Name : Key) : Key;

// The compiler works out a mapped type's `as` clause for all the keys whenever one property is read, which takes
// 20 seconds for 1,000 tools. So the types here find their keys first, and use `as` only for tools with a `name` option.
type KeysWithName<T> = { [Key in keyof T]: "~name" extends keyof T[Key] ? Key : never }[keyof T];

/** The tools under the names that a model sees. */
export type ByName<T, Keys extends keyof T = KeysWithName<T>> = [Keys] extends [never]
  ? T
  : Omit<T, Keys> & { [Key in Keys as NameOf<T[Key], Key>]: T[Key] };

/** A name that comes from a model is a plain `string`, and is checked when the call runs. */
type Known<T, Name extends string> = string extends Name
  ? Name
  : Name extends keyof T
    ? Name
    : Name extends keyof ByName<T>
      ? Name
      : keyof T & string;

type ToolIn<T, Name extends string> = string extends Name
  ? AnyTool
  : 0 extends 1 & T
    ? AnyTool
    : Name extends keyof T
      ? T[Name]
      : ByName<T>[Name & keyof ByName<T>];

type Picked<T, Name extends string> = string extends Name | keyof T
  ? T
  : Pick<T, { [Key in keyof T]: Key extends Name ? Key : NameOf<T[Key], Key> extends Name ? Key : never }[keyof T]>;

type Prefixed<T, Text extends string> = string extends Text | keyof T
  ? Unlisted
  : {
      [Key in `${Text}${keyof T & string}`]: Key extends `${Text}${infer Old extends keyof T & string}`
        ? Renamed<T[Old], Text>
        : never;
    };

type Renamed<Tool, Text extends string> = [NameOf<Tool, never>] extends [never]
  ? Tool
  : ((...args: Args<Tool>) => Returned<Tool>) & Named<`${Text}${NameOf<Tool, never>}`>;

/** What `toolset()` takes: tools, toolsets, arrays of members, and objects or modules that hold tools. */
export type ToolsetMember = AnyTool | AnyToolset | readonly ToolsetMember[] | NonFunction;

type NonFunction = object & { [Symbol.hasInstance]?: never };

/** Every tool has this, and testing for one property is quicker than testing for all. */
type SomeTool = Pick<AnyTool, "hints">;
type SomeToolset = Pick<AnyToolset, "schemas">;

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

type ToolKeys<M> = { [Key in keyof M]-?: M[Key] extends SomeTool | undefined ? Key : never }[keyof M];
type Listed<M> = { [Key in ToolKeys<M>]: NonNullable<M[Key]> };
type Nested<M> = M extends SomeToolset & { "~tools"?: infer T } ? (0 extends 1 & T ? Unlisted : T) : never;

type ToolsInMember<M> = M extends SomeToolset
  ? Nested<M>
  : M extends SomeTool | Iterable<unknown>
    ? Unlisted
    : Listed<M> & Intersection<Nested<M[keyof M]>>;

/**
 * The tools of all the members, each under its key. Those of a spread array are not known.
 * The members are mapped all at once, since a type that took them one by one would be too deep at fifty.
 */
export type ToolsIn<Members extends readonly unknown[]> = {
  [Index in keyof Members]: (tools: ToolsInMember<Members[Index]>) => void;
}[keyof Members & `${number}`] extends (tools: infer All) => void
  ? All & (number extends Members["length"] ? Unlisted : unknown)
  : never;

type ToolDemands<M> = M extends AnyTool
  ? ContextDemands<M>
  : M extends SomeToolset & { "~needs"?: infer Need }
    ? NonNullable<Need>
    : never;

type MemberDemands<M, Depth extends unknown[] = []> = M extends AnyTool | SomeToolset
  ? ToolDemands<M>
  : M extends Iterable<infer Item>
    ? Depth["length"] extends 8
      ? never
      : MemberDemands<Item, [...Depth, 0]>
    : ToolDemands<M[keyof M]>;

/** The context that satisfies every tool in `M`: `unknown` where none takes one. */
export type ContextOf<M> = MemberDemands<M> | ((context: unknown) => void) extends (context: infer C) => void
  ? C
  : never;
