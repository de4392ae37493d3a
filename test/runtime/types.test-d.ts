// Never run: types.test.ts compiles it, and an unused @ts-expect-error fails that too.
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { ChatCompletionMessageToolCall, ChatCompletionTool } from "openai/resources/chat/completions";
import {
  type AnyTool,
  type AnyToolset,
  type Context,
  type ContextOf,
  forGorilla,
  fromSchema,
  type Int,
  type JsonObject,
  schema,
  type Tool,
  type Toolset,
  tool,
  toolset,
} from "toolsig";
import { expectTypeOf } from "vitest";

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

// Other libraries' types.
export const input: StandardSchemaV1<JsonObject> & StandardJSONSchemaV1<JsonObject> = page.input;
const verdict = schema<{ at: Date }>();
expectTypeOf<StandardSchemaV1.InferOutput<typeof verdict>>().toEqualTypeOf<{ at: Date }>();
expectTypeOf(verdict.parse("")).toEqualTypeOf<{ at: Date }>();
export const definitions: ChatCompletionTool[] = toolset(page).openai;
declare const toolCall: ChatCompletionMessageToolCall;
toolset(page).invoke(toolCall);
