import { type CompiledSchema, type CompiledTool, FORMAT_VERSION } from "../../runtime/compiled/format.js";
import { findMismatches } from "../../runtime/decode/conforms.js";
import type { ParametersSchema } from "../../runtime/json/schema.js";
import type { Place, Report } from "../diagnostics/report.js";
import { type Shape, type ToolShape, unwrap } from "../shape.js";
import { type Finding, renderShape } from "./render.js";
import type { Rendered } from "./rendered.js";
import { compileResult } from "./results/compile.js";
import type { FileTables } from "./results/file-tables.js";
import { findExcessSize } from "./size.js";
import { takeTypeNames } from "./type-names.js";
import { readingsOf, valueTextOf } from "./values.js";

function renderInput(shape: Shape, call: Place, report: Report): Rendered {
  const findings: Finding[] = [];
  const rendered = renderShape(shape, "input", findings);
  for (const { problem, place, path } of findings) report(problem, place ?? call, path);
  return rendered;
}

/** Whether a line of an example is prose, such as what a user might ask, rather than code or JSON. */
const isRequest = (line: string): boolean =>
  /\p{L}/u.test(line) && !/[{}[\];=`]|\w\(|^\s*(\/\/|\*|"?\w+"?:)/.test(line);

export function compileTool(tool: ToolShape, call: Place, report: Report, tables: FileTables): CompiledTool {
  const { name, description, args = [], hints, lateDefaults, codecs } = tool;
  const { schema, notes, fill } = renderInput(tool.parameters, call, report);
  // Most examples on a function are code, which a model has no use for.
  const examples = tool.examples
    .flatMap((tag) => readingsOf(tool.parameters, valueTextOf(tag)))
    .filter((example) => findMismatches(schema, example).length === 0);
  const parameters = (examples.length > 0 ? { ...schema, examples } : schema) as ParametersSchema;

  const requests = tool.examples.flatMap(({ text }) => text.split("\n")).filter(isRequest);

  const keys = Object.keys(parameters.properties);
  const isPositional = args.length === keys.length && args.every((source, index) => source === keys[index]);
  const typeNames = takeTypeNames(parameters);
  const excess = findExcessSize(parameters);
  if (excess) report(excess, call);
  return {
    v: FORMAT_VERSION,
    schema: { name, ...(description && { description }), parameters },
    ...compileResult(tool.result, report, tables),
    ...(!isPositional && { args }),
    ...(fill && fill.length > 0 && { fill }),
    ...(lateDefaults && { lateDefaults }),
    ...(notes && { notes }),
    ...(codecs ? { codecs } : undefined),
    ...(hints && { hints }),
    ...(requests.length > 0 && { requests }),
    ...(typeNames && { typeNames }),
  };
}

/** Providers want an object at the root of a response format, so a recursive type is spelled out once there. */
function unshareRoot(shape: Shape): Shape {
  if (shape.kind === "annotated") return { ...shape, shape: unshareRoot(shape.shape) };
  return shape.kind === "shared" && unwrap(shape).kind === "object" ? shape.body : shape;
}

export function compileSchema(shape: Shape, codecs: number, call: Place, report: Report): CompiledSchema {
  const { schema, notes } = renderInput(unshareRoot(shape), call, report);
  takeTypeNames(schema);
  return { v: FORMAT_VERSION, schema, ...(notes && { notes }), ...(codecs > 0 && { codecs }) };
}
