// `toolsig/otel`. The attributes are those of https://opentelemetry.io/docs/specs/semconv/gen-ai/gen-ai-spans/#execute-tool-span.

import { type Span, SpanKind, type SpanOptions, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import type { AnyTool } from "../call/any-tool.js";
import { whenAborted } from "../call/interrupt.js";
import { outcomeOf } from "../call/mcp-results.js";
import type { CallReport, Middleware, RunningCall } from "../call/types.js";
import type { CompiledResult } from "../compiled/format.js";
import { ToolError } from "../errors/tool-error.js";
import { entryOf } from "../json/maps.js";
import { toAnswer } from "../results/answer.js";
import { coreOf } from "../tools/brands.js";

/** What a span may hold of a call's data, which is often private. Both default to `false`. */
export interface TraceOptions {
  arguments?: boolean | undefined;
  /** The result as it is cut to its type, or a failure's message. */
  result?: boolean | undefined;
}

/** Copies of result types that report nothing, so that a dropped key is still reported when the result is sent. */
const quietTypes = new WeakMap<CompiledResult, CompiledResult>();

const quietTypeOf = (tool: AnyTool): CompiledResult =>
  entryOf(quietTypes, coreOf(tool).result, ({ inferred: _, ...quiet }) => quiet);

const SILENT = { report() {} };

/** The arguments of a refused call may still be the model's text. */
const argumentsText = (args: unknown): string => (typeof args === "string" ? args : JSON.stringify(args));

const spanOptions = ({ schema }: AnyTool, call: RunningCall | CallReport, options: TraceOptions): SpanOptions => ({
  kind: SpanKind.INTERNAL,
  attributes: {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.type": "function",
    "gen_ai.tool.name": schema.name,
    "gen_ai.tool.description": schema.description,
    "gen_ai.tool.call.id": call.id,
    "gen_ai.tool.call.arguments": options.arguments ? argumentsText(call.arguments) : undefined,
  },
});

function markFailed(span: Span, error: unknown, options: TraceOptions): void {
  const isError = error instanceof Error;
  span.setAttribute("error.type", error instanceof ToolError ? error.code : isError ? error.name : "_OTHER");
  span.setStatus({ code: SpanStatusCode.ERROR, ...(options.result && isError && { message: error.message }) });
}

/**
 * Middleware that makes an `execute_tool` span for each call, refused ones too.
 * @example toolset({ getOrder }).use(traced())
 */
export function traced(tracer: Tracer = trace.getTracer("toolsig"), options: TraceOptions = {}): Middleware {
  const middleware: Middleware = (call, next) => {
    return tracer.startActiveSpan(`execute_tool ${call.name}`, spanOptions(call.tool, call, options), async (span) => {
      function fail(error: unknown): void {
        if (!span.isRecording()) return;
        markFailed(span, error, options);
        span.end();
      }
      // A function that ignores its signal may never settle, but its call has ended.
      const stopListening = call.signal && whenAborted(call.signal, () => fail(call.signal?.reason));
      try {
        const value = await next();
        const type = quietTypeOf(call.tool);
        // An MCP result may say that the call failed.
        const outcome = outcomeOf(value, type, SILENT);
        if (!outcome.ok) fail(outcome.error);
        else if (span.isRecording()) {
          if (options.result) span.setAttribute("gen_ai.tool.call.result", toAnswer(outcome.value, type, SILENT).text);
          span.end();
        }
        return value;
      } catch (error) {
        fail(error);
        throw error;
      } finally {
        stopListening?.();
      }
    });
  };
  middleware.onRefused = (report, tool) => {
    const startTime = Date.now() - report.durationMs;
    const span = tracer.startSpan(`execute_tool ${tool.schema.name}`, {
      ...spanOptions(tool, report, options),
      startTime,
    });
    if (!report.outcome.ok) markFailed(span, report.outcome.error, options);
    span.end();
  };
  return middleware;
}
