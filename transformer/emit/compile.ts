import { type CompiledSchema, type CompiledTool, FORMAT_VERSION } from "../../runtime/compiled/format.js";
import { findMismatches } from "../../runtime/decode/conforms.js";
import type { JsonSchema, ParametersSchema } from "../../runtime/json/schema.js";
import type { Place, Report } from "../diagnostics/report.js";
import { type Shape, type ToolShape, unwrap } from "../shape.js";
import { type Finding, renderShape } from "./render.js";
import type { Rendered } from "./rendered.js";
import { readingsOf, valueTextOf } from "./values.js";

function renderInput(shape: Shape, call: Place, report: Report): Rendered {
  const findings: Finding[] = [];
  const rendered = renderShape(shape, "input", findings);
  for (const { problem, place, path } of findings) report(problem, place ?? call, path);
  return rendered;
}

/** A result that cannot be described is no mistake: the tool just says nothing about it. */
function renderResult(shape: Shape | undefined): JsonSchema | undefined {
  const findings: Finding[] = [];
  const rendered = shape && renderShape(shape, "output", findings);
  return findings.length === 0 ? rendered?.schema : undefined;
}

export function compileTool(tool: ToolShape, call: Place, report: Report): CompiledTool {
  const { name, description, args = [], hints, lateDefaults, privateFields } = tool;
  const { schema, notes, fill } = renderInput(tool.parameters, call, report);
  // Most examples on a function are code, which a model has no use for.
  const examples = tool.examples
    .flatMap((tag) => readingsOf(tool.parameters, valueTextOf(tag)))
    .filter((example) => findMismatches(schema, example).length === 0);
  const parameters = (examples.length > 0 ? { ...schema, examples } : schema) as ParametersSchema;

  const keys = Object.keys(parameters.properties);
  const isPositional = args.length === keys.length && args.every((source, index) => source === keys[index]);
  const returns = renderResult(tool.result);
  return {
    v: FORMAT_VERSION,
    schema: { name, ...(description && { description }), parameters },
    ...(returns && { returns }),
    ...(privateFields && { private: privateFields }),
    ...(!isPositional && { args }),
    ...(fill && fill.length > 0 && { fill }),
    ...(lateDefaults && { lateDefaults }),
    ...(notes && { notes }),
    ...(hints && { hints }),
  };
}

/** Providers want an object at the root of a response format, so a recursive type is spelled out once there. */
function unshareRoot(shape: Shape): Shape {
  if (shape.kind === "annotated") return { ...shape, shape: unshareRoot(shape.shape) };
  return shape.kind === "shared" && unwrap(shape).kind === "object" ? shape.body : shape;
}

export function compileSchema(shape: Shape, call: Place, report: Report): CompiledSchema {
  const { schema, notes } = renderInput(unshareRoot(shape), call, report);
  return { v: FORMAT_VERSION, schema, ...(notes && { notes }) };
}
