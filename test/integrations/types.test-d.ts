import { generateText, type InferUITools, type LanguageModel, type ToolSet } from "ai";
import * as ai6 from "ai6";
import { type AiSdkTool, type Context, type Toolset, toAiSdk, tool, toolset } from "toolsig";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function same<A, B>(proof: Same<A, B>): void;
declare const model: LanguageModel;
declare const model6: ai6.LanguageModel;

const getOrder = tool(async (query: { id: string; since?: Date }) => ({ placed: new Date(query.since ?? 0) }));
const add = tool((a: number, b: number) => a + b);
const clear = tool(() => {}, { name: "notes.clear" });
const upload = tool(async function* (file: { name: string }) {
  yield { percent: 50 };
  return file.name;
});
const book = tool(() => ({ seat: "1A" }), { toModel: ({ seat }) => seat.length });
const shop = toolset({ getOrder, add, clear, upload, book });
const tools = toAiSdk(shop);

type UI = InferUITools<typeof tools>;
same<keyof UI, "getOrder" | "add" | "notes_clear" | "upload" | "book">(true);
same<UI["getOrder"]["input"], { id: string; since?: string }>(true);
same<UI["getOrder"]["output"], { placed: string }>(true);
same<UI["add"]["output"], number>(true);
same<UI["notes_clear"]["output"], null>(true);
same<UI["upload"]["output"], string | { percent: number }>(true);
same<UI["book"]["output"], { seat: string }>(true);
same<ai6.InferUITools<typeof tools>["getOrder"], UI["getOrder"]>(true);

export async function typed(): Promise<void> {
  const { staticToolResults } = await generateText({
    model,
    prompt: "",
    tools,
    activeTools: ["getOrder", "notes_clear"],
    toolApproval: { getOrder: ({ id }) => (id.startsWith("x") ? "user-approval" : undefined) },
  });
  for (const result of staticToolResults) if (result.toolName === "add") same<typeof result.output, number>(true);
  // @ts-expect-error: a misspelt name
  await generateText({ model, prompt: "", tools, activeTools: ["getOrdr"] });
  // @ts-expect-error: a key that the `name` option replaced
  await generateText({ model, prompt: "", tools, activeTools: ["clear"] });

  const { toolResults } = await ai6.generateText({ model: model6, prompt: "", tools, activeTools: ["add"] });
  for (const result of toolResults) if (!result.dynamic && result.toolName === "add") result.output.toFixed();
  // @ts-expect-error: a misspelt name
  await ai6.generateText({ model: model6, prompt: "", tools, activeTools: ["ad"] });
}

const derived = toAiSdk(shop.pick("add", "clear").prefix("my_"));
same<keyof typeof derived, "my_add" | "my_notes_clear">(true);

const whoami = tool((user: Context<{ id: string }>, query: { full: boolean }) => (query.full ? user.id : ""));
const personal = toAiSdk(toolset({ whoami }), { context: { id: "1" } });
same<InferUITools<typeof personal>["whoami"]["input"], { full: boolean }>(true);

export async function contexts(): Promise<void> {
  const user = { id: "1" };
  const request = { model, prompt: "" };
  await generateText({ ...request, tools: personal });

  const tools = toAiSdk(toolset({ whoami, add }), { strict: true });
  await generateText({ ...request, tools, toolsContext: { whoami: user } });
  await ai6.generateText({ model: model6, prompt: "", tools, experimental_context: user });
  // @ts-expect-error: the context is missing
  await generateText({ ...request, tools });
  // @ts-expect-error: the context is wrong
  await generateText({ ...request, tools, toolsContext: { whoami: { id: 1 } } });

  const wrapped = toAiSdk(toolset({ add }).use<{ id: string }>((_call, next) => next()));
  await generateText({ ...request, tools: wrapped, toolsContext: { add: user } });
  // @ts-expect-error: the middleware's context is missing
  await generateText({ ...request, tools: wrapped });

  const unnamed = toAiSdk(toolset(whoami));
  await generateText({ ...request, tools: unnamed, toolsContext: { whoami: user } });
  // @ts-expect-error: the context is wrong
  await generateText({ ...request, tools: unnamed, toolsContext: { whoami: { id: 1 } } });
}

const { execute: _, ...clientSide } = tools.getOrder;
export const mixed = { ...tools, getOrder: clientSide } satisfies ToolSet;
same<InferUITools<typeof mixed>["getOrder"]["input"], UI["getOrder"]["input"]>(true);
same<InferUITools<typeof mixed>["getOrder"]["output"], UI["getOrder"]["output"]>(true);

declare const untyped: Toolset;
declare const computed: string;
const records = [
  toAiSdk(untyped),
  toAiSdk(toolset(add, getOrder)),
  toAiSdk(toolset(add, { getOrder })),
  toAiSdk(toolset({ add: tool(() => 1, { name: computed }) })),
] as const;
same<keyof (typeof records)[number], string>(true);
same<(typeof records)[1], Record<string, AiSdkTool>>(true);
