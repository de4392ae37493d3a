// Never run: types.test.ts compiles it, and an unused @ts-expect-error fails that too.

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { InferUITools } from "ai";
import type { ChatCompletionMessageToolCall, ChatCompletionTool } from "openai/resources/chat/completions";
import {
  type AnyTool,
  type AnyToolset,
  type Context,
  type ContextOf,
  forGorilla,
  fromSchema,
  type InputOf,
  type Int,
  type JsonObject,
  type Middleware,
  type OutputOf,
  schema,
  type Tool,
  type ToolOptions,
  type Toolset,
  toAiSdk,
  tool,
  toolset,
  toolsOf,
  withArguments,
} from "toolsig";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { Money, money } from "./money.js";

type User = { user: string };
type Store = { store: Map<string, string> };

const page = tool((number = 1, size?: Int) => [number, size]);
const whoami = tool((_query: string, context: Context<User>) => context.user);
const save = tool(async (context: Context<Store>, _key: string, _signal: AbortSignal) => context.store.size);
const greet = tool((_name?: string, context?: Context<User>) => context?.user);
const loose = tool((_a: ReturnType<typeof JSON.parse>, _b: Record<string, string>, _c: unknown, ..._d: object[]) => 0);
const user: User = { user: "ada" };
const store: Store = { store: new Map() };

// A tool keeps its function's type.
expectTypeOf(page).parameter(0).toEqualTypeOf<number | undefined>();
expectTypeOf(whoami("q", user)).toEqualTypeOf<string>();
expectTypeOf(tool(<T>(value: T) => value)(5 as const)).toEqualTypeOf<5>();
declare function declared(city: string): number;
export const annotated: Tool<typeof declared> = tool(declared);
// @ts-expect-error: the wrong type for a direct call
page("1");
// @ts-expect-error: not a function
tool({});

// No context, or an optional one, needs no options.
toolset(page, loose).invoke("page", {});
toolset().invoke({ name: "page" }, { timeoutMs: 1 });
toolset(page, greet).invoke("greet", {});
toolset(greet).invoke("greet", {}, { context: user });
// @ts-expect-error: an optional context still has its type
toolset(greet).invoke("greet", {}, { context: store });
expectTypeOf<ContextOf<typeof loose>>().toBeUnknown();

// A required context must be given, and must suit every tool.
toolset(whoami).invoke("whoami", {}, { context: user });
// @ts-expect-error: no options
toolset(whoami).invoke("whoami", {});
// @ts-expect-error: no context
toolset(whoami, greet).invoke({ name: "whoami" }, { timeoutMs: 1 });
// @ts-expect-error: the wrong context
toolset(whoami).invoke("whoami", {}, { context: { user: 1 } });
// @ts-expect-error: no context
forGorilla(toolset(whoami)).invoke("whoami('q')");
forGorilla(toolset(page)).invoke("page()");

// It counts wherever it stands, whatever stands beside it.
const late = tool((_a: 1, _b: 2, _c: 3, _d: 4, _e: unknown, _f: 6, context: Context<User>, ..._g: 7[]) => context);
const both = tool((_user: Context<User>, _any: ReturnType<typeof JSON.parse>, _store?: Context<Store>) => 0);
const lateOptional = tool((_a: 1, _b: 2, _c: 3, _d: 4, _e: 5, context?: Context<User>) => context);
expectTypeOf<ContextOf<typeof late>>().toEqualTypeOf<User>();
expectTypeOf<ContextOf<typeof lateOptional>>().toEqualTypeOf<User | undefined>();
expectTypeOf<ContextOf<typeof both>>().toEqualTypeOf<User & Store>();
expectTypeOf<ContextOf<Tool<(a: never, b?: undefined) => void>>>().toBeUnknown();

for (const tools of [
  toolset(whoami, save, page),
  toolset([whoami, [save]], greet),
  toolset(toolset(whoami), toolset(save), toolset(page)),
  toolset({ whoami, nested: toolset(save), helper: () => 1, version: 1 }),
]) {
  tools.invoke("save", {}, { context: { ...user, ...store } });
}
// @ts-expect-error: half of the context
toolset(whoami, save).invoke("save", {}, { context: user });
// @ts-expect-error: half of the context, through lists
toolset([whoami, [save]]).invoke("save", {}, { context: user });
// @ts-expect-error: half of the context, through toolsets
toolset(toolset(whoami), toolset(save)).invoke("save", {}, { context: user });
// @ts-expect-error: half of the context, through a module
toolset({ whoami, save, helper: () => 1 }).invoke("save", {}, { context: store });
toolset({ call: page, apply: page, name: page });
// @ts-expect-error: a plain function
toolset(declared);

// A toolset may be given more context than it needs, but not less.
export const wider: Toolset<User & Store> = toolset(whoami, page);
export const anyContext: AnyToolset[] = [toolset(whoami), toolset(page), toolset(greet)];
export const anyTools: AnyTool[] = [page, whoami];
// @ts-expect-error: it would lose the need for a context
export const narrower: Toolset = toolset(whoami);

// fromSchema takes its types from the handler.
const written = { name: "written", parameters: { type: "object", properties: {} } } as const;
toolset(fromSchema(written, (args) => expectTypeOf(args).toEqualTypeOf<JsonObject>())).invoke("written", {});
const typed = fromSchema(written, (args: { n: number }, context: Context<User>) => args.n + context.user);
toolset(typed).invoke("written", {}, { context: user });
// @ts-expect-error: no context
toolset(typed).invoke("written", {});
// Only a schema that is written in place is checked for keys that its type lacks.
fromSchema({ name: "inline", parameters: { type: "object", properties: {} } }, (args: { n: number }) => args.n);
fromSchema({ name: "inline", inputSchema: { type: "object" } }, (args) =>
  expectTypeOf(args).toEqualTypeOf<JsonObject>(),
);

// Other libraries' types.
export const input: StandardSchemaV1<JsonObject> & StandardJSONSchemaV1<JsonObject> = page.input;
const verdict = schema<{ at: Date }>();
expectTypeOf<StandardSchemaV1.InferOutput<typeof verdict>>().toEqualTypeOf<{ at: Date }>();
expectTypeOf(verdict.parse("")).toEqualTypeOf<{ at: Date }>();
export const definitions: ChatCompletionTool[] = toolset(page).openai;
declare const toolCall: ChatCompletionMessageToolCall;
toolset(page).invoke(toolCall);

// Rules and `toModel` are typed by the function, which keeps its own type.
const book = tool((from: Date, cents = 500) => ({ from, cents }), {
  check: (from) => expectTypeOf(from).toEqualTypeOf<Date>(),
  needsApproval: (_from, cents = 500) => cents > 100,
  toModel: (booking) => booking.from.getTime() + booking.cents,
});
expectTypeOf(book).parameter(1).toEqualTypeOf<number | undefined>();
tool((amount = 500) => amount, { needsApproval: (amount = 500) => amount > 100 })
  .call(undefined, 1)
  .toFixed();
tool((email: string) => email, { check: z.object({ email: z.email() }) });
// @ts-expect-error: a rule of the whole arguments object
tool((amount: number) => amount, { needsApproval: ({ amount }) => amount > 100 });

// The `parameters` option has the keys of a lone object.
tool((query: { shelf: string }, _user: Context<User>) => query, { parameters: { shelf: { enum: ["A"] } } });
tool((shelf: string) => shelf, { parameters: { shelf: { enum: ["A"] } } });
tool((query: { a: 1 } | { b: 2 }) => query, { parameters: { query: { description: "" } } });
tool((query?: { a: 1 }) => query, { parameters: { query: { description: "" } } });
// @ts-expect-error: no such parameter
tool((query: { shelf: string }) => query, { parameters: { shelve: { enum: ["A"] } } });
const shared: ToolOptions = { timeoutMs: 1, parameters: {} };
tool((query: { shelf: string }) => query, shared);
tool((shelf: string) => shelf, shared);

// Tools that are given under keys keep their names and results.
const renamed = tool(() => 1n, { name: "count_all" });
const stream = tool(async function* () {
  yield "working" as const;
  return { done: new Date() };
});
export const shop = toolset({ page, book, renamed, stream, helper: () => 1 });
declare const fromModel: string;
expectTypeOf(shop.invoke("book", "")).toEqualTypeOf<Promise<{ from: Date; cents: number }>>();
expectTypeOf(shop.invoke("renamed", "")).resolves.toBeBigInt();
expectTypeOf(shop.invoke("count_all", "")).resolves.toBeBigInt();
expectTypeOf(shop.invoke("stream", "")).resolves.toEqualTypeOf<{ done: Date }>();
expectTypeOf(shop.invoke(fromModel, "")).resolves.toBeUnknown();
expectTypeOf(toolset(page).invoke("anything", "")).resolves.toBeUnknown();
expectTypeOf(toolset(page, shop).invoke("renamed", "")).resolves.toBeBigInt();
expectTypeOf(toolset({ shop }, { greet }).invoke("renamed", "")).resolves.toBeBigInt();
// @ts-expect-error: no such tool
shop.invoke("bok", "");
// @ts-expect-error: not a tool
shop.invoke("helper", "");
// @ts-expect-error: no such tool, through nesting
toolset(shop, { greet }).invoke("bok", "");
export const untyped: Toolset = shop;
expectTypeOf(untyped.invoke("anything", "")).resolves.toBeUnknown();
expectTypeOf(toolset(untyped).pick("a").prefix("b").invoke("anything", "")).resolves.toBeUnknown();

// Derived toolsets keep those, and the context.
const few = shop
  .pick("book", "count_all")
  .filter((each) => each.hints.readOnly)
  .prefix("shop_");
expectTypeOf(few.invoke("shop_count_all", "")).resolves.toBeBigInt();
expectTypeOf(few.invoke("shop_book", "")).resolves.toHaveProperty("cents");
// @ts-expect-error: it was left out
few.invoke("shop_page", "");
// @ts-expect-error: it has a prefix now
few.invoke("book", "");
// @ts-expect-error: no such tool
shop.pick("bok");
const logged = toolset({ whoami }).use((call, next) => expectTypeOf(call.context).toEqualTypeOf<User>() && next());
// @ts-expect-error: no context
logged.pick("whoami").prefix("a").invoke("awhoami", "");
declare const needsStore: Middleware<Store>;
// @ts-expect-error: the middleware needs a context
shop.use(needsStore).invoke("page", "");
shop.use(needsStore).invoke("page", "", { context: store });

// Inputs are typed as a model writes them, and outputs as they are sent.
enum Level {
  Low,
  High,
}
class Order {
  private secret = 1;
  at = new Date();
  tags = new Set<bigint>();
  failure?: TypeError;
  byId = new Map<string, URL>();
  total = { toJSON: () => "1.00" };
  print = () => this.secret;
}
type Query = { since: Date; level: Level; size?: 1 | 2; count: Int; ids: Set<string> };
expectTypeOf<InputOf<(user: Context<User>, query: Query, signal?: AbortSignal) => void>>().toEqualTypeOf<{
  since: string;
  level: string;
  size?: 1 | 2;
  count: number;
  ids: string[];
}>();
expectTypeOf<InputOf<(query?: { page?: number }) => void>>().toEqualTypeOf<{ page?: number }>();
expectTypeOf<InputOf<(query: Query, page?: number) => void>>().toEqualTypeOf<JsonObject>();
expectTypeOf<InputOf<(at: Date) => void>>().toEqualTypeOf<JsonObject>();
expectTypeOf<InputOf<(...queries: Query[]) => void>>().toEqualTypeOf<JsonObject>();
expectTypeOf<InputOf<() => void>>().toEqualTypeOf<JsonObject>();
expectTypeOf<OutputOf<() => Promise<Order[]>>>().toEqualTypeOf<
  { at: string; tags: string[]; failure?: { name: string }; byId: { [key: string]: string }; total: string }[]
>();
expectTypeOf<OutputOf<() => void>>().toBeNull();
expectTypeOf<OutputOf<typeof stream>>().toEqualTypeOf<"working" | { done: string }>();
expectTypeOf<OutputOf<() => AsyncIterable<Date>>>().toBeString();

// `toolsOf` keeps each method's type and context, and takes only public methods.
class Billing {
  rate = 1;
  private wipe() {}
  list(this: Billing, _user: Context<User>, _page = 1) {
    return [this.wipe()];
  }
}
const billing = toolset(toolsOf(new Billing(), ["list"]));
expectTypeOf(billing.invoke("list", {}, { context: user })).resolves.toBeArray();
// @ts-expect-error: no context
billing.invoke("list", {});
// @ts-expect-error: private
toolsOf(new Billing(), ["wipe"]);
// @ts-expect-error: no method
toolsOf(new Billing(), ["rate"]);

// Sixty members keep their types, and so do those that come before a spread array.
type Ten<T> = [T, T, T, T, T, T, T, T, T, T];
type Many = Ten<{ other: Tool<() => string> }>;
declare const many: [...Many, ...Many, ...Many, ...Many, ...Many, ...Many];
declare const last: { last: Tool<() => number> };
expectTypeOf(toolset(...many, last).invoke("last", {})).resolves.toBeNumber();
// @ts-expect-error: no such tool
toolset(...many, last).invoke("lost", {});
expectTypeOf(toolset(last, ...([] as AnyTool[])).invoke("last", {})).resolves.toBeNumber();

// Codecs.
class Point {
  x = 1;
}
const point = { encode: ({ x }: Point) => x };
const quote = tool(
  (order: { prices: Money[]; at: Date }) => ({ total: order.prices[0], at: order.at, origin: { x: 0 } }),
  {
    codecs: [money, point],
  },
);
expectTypeOf<InputOf<typeof quote>>().toEqualTypeOf<{ prices: string[]; at: string }>();
expectTypeOf<OutputOf<typeof quote>>().toEqualTypeOf<{
  total: string | undefined;
  at: string;
  origin: number | { x: number };
}>();
const refund = tool((amount: Money) => amount, {
  codecs: [money],
  parameters: { amount: { description: "In euros" } },
  needsApproval: (amount) => amount.format() !== "0.00",
});
expectTypeOf<InputOf<typeof refund>>().toEqualTypeOf<JsonObject>();
expectTypeOf<OutputOf<typeof refund>>().toEqualTypeOf<string>();
const methods = toolsOf({ get: () => [new Money(1)] }, ["get"], { codecs: [money] });
expectTypeOf<OutputOf<typeof methods.get>>().toEqualTypeOf<string[]>();
expectTypeOf(schema<{ total: Money }>({ codecs: [money] }).parse("").total).toEqualTypeOf<Money>();
// @ts-expect-error: a codec is no function.
tool(() => 1, { codecs: [{ encode: 1 }] });

// An `input` types the function, its rules and the AI SDK's parts, beside any other option.
const Find = z.object({ org: z.string(), top: z.string().transform(Number), sort: z.boolean().default(true) });
const found = tool(({ top, sort }, context: Context<User>) => ({ top, sort, at: new Date(), by: context.user }), {
  input: Find,
  name: "found",
  needsApproval: ({ top }, { user }) => top > user.length,
  parameters: { org: { description: "Whose" } },
});
expectTypeOf(found).parameter(0).toEqualTypeOf<z.output<typeof Find>>();
expectTypeOf<ContextOf<typeof found>>().toEqualTypeOf<User>();
const sdkTools = toAiSdk(withArguments(toolset({ found }), { org: "a" }), { context: user });
expectTypeOf<InferUITools<typeof sdkTools>["found"]["input"]>().toEqualTypeOf<{ top: string; sort?: boolean }>();
expectTypeOf<InferUITools<typeof sdkTools>["found"]["output"]["at"]>().toEqualTypeOf<string>();
// @ts-expect-error: the function gets a number.
tool((query: { top: string }) => query, { input: Find });
fromSchema({ name: "find", parameters: Find }, ({ top }) => expectTypeOf(top).toEqualTypeOf<number>());

// A page can read an MCP result's data, and a result that is written as `any`, with no cast.
const handler = tool(() => ({ content: [{ type: "text" as const, text: "" }], structuredContent: { at: new Date() } }));
expectTypeOf<OutputOf<typeof handler>["at"]>().toEqualTypeOf<string>();
expectTypeOf<OutputOf<() => ReturnType<typeof JSON.parse>>>().toBeAny();
