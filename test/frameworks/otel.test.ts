import { context, SpanStatusCode } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { tool, toolset } from "toolsig";
import { traced } from "toolsig/otel";
import { beforeEach, expect, test } from "vitest";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
const exporter = new InMemorySpanExporter();
const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test");
beforeEach(() => exporter.reset());

/** Finds a user */
const find = tool(async (email: string): Promise<{ id: number }> => {
  await Promise.resolve();
  tracer.startSpan("query").end();
  return { id: 1, email } as { id: number };
});
const crash = tool((): string => {
  throw new RangeError("secret");
});
const hang = tool(() => new Promise<void>(() => {}));
const tools = toolset({ find, crash, hang });

test("a call is a span around the function's own, with none of its data", async () => {
  await tools.use(traced(tracer)).invoke({ id: "c1", name: "find", arguments: { email: "secret" } });
  const [query, span] = exporter.getFinishedSpans();
  expect([span.name, query.parentSpanContext?.spanId]).toEqual(["execute_tool find", span.spanContext().spanId]);
  expect(span.attributes).toStrictEqual({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.type": "function",
    "gen_ai.tool.name": "find",
    "gen_ai.tool.description": "Finds a user",
    "gen_ai.tool.call.id": "c1",
  });
});

test("on request it holds the arguments, and the result cut to its type", async () => {
  await tools.use(traced(tracer, { arguments: true, result: true })).invoke("find", { email: "ann" });
  expect(exporter.getFinishedSpans()[1].attributes).toMatchObject({
    "gen_ai.tool.call.arguments": '{"email":"ann"}',
    "gen_ai.tool.call.result": '{"id":1}',
  });
});

test.for([
  ["crash", "RangeError"],
  ["hang", "timeout"],
])("%s ends its span as an error, without the message", async ([name, type]) => {
  await expect(tools.use(traced(tracer)).invoke(name, {}, { timeoutMs: 5 })).rejects.toThrow();
  const [{ status, attributes, events }] = exporter.getFinishedSpans();
  expect([status, attributes["error.type"], events]).toEqual([{ code: SpanStatusCode.ERROR }, type, []]);
});

test.for([
  ['{"email":1', "truncated"],
  ['{"mail":"secret"}', "invalid_arguments"],
])("a refused call %s has a span, with none of its data", async ([args, type]) => {
  await expect(tools.use(traced(tracer)).invoke("find", args)).rejects.toThrow();
  const [{ name, status, attributes }, ...others] = exporter.getFinishedSpans();
  expect([name, status.code, attributes["error.type"], others]).toEqual([
    "execute_tool find",
    SpanStatusCode.ERROR,
    type,
    [],
  ]);
  expect(JSON.stringify([status, attributes])).not.toContain("secret");
});

test("an MCP result is recorded as its content, or as a failure", async () => {
  const say = tool((isError: boolean) => ({ content: [{ type: "text" as const, text: "Said." }], isError }));
  for (const isError of [false, true])
    await toolset(say)
      .use(traced(tracer, { result: true }))
      .invoke("say", { isError });
  expect(exporter.getFinishedSpans()).toMatchObject([
    { attributes: { "gen_ai.tool.call.result": "Said." } },
    { status: { code: SpanStatusCode.ERROR, message: "Said." } },
  ]);
});
