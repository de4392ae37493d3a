// `fromSchema` is given no compiled data, so it cannot take on its handler's guards. Where one would be lost, the build stops.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { approvalsOf, findNamedGuards, shownName } from "./body/bypasses.js";
import { calleesOf, trailOfName } from "./body/callees.js";
import { asksByOption, isStated, readOptions } from "./options.js";
import type { Readers } from "./tool.js";

/** The definition's schema stands in for these options of a tool that the handler calls. */
const RESTATED = ["input", "parameters"];

function statesGuards(engine: Engine, [definition, , given]: readonly ts.Expression[]): boolean {
  const options = readOptions(engine, given);
  const annotations = readOptions(engine, definition).values.get("annotations") as ts.Expression | undefined;
  return (
    asksByOption(engine, options) ||
    isStated(engine, options, "check") ||
    isStated(engine, readOptions(engine, annotations), "destructiveHint")
  );
}

export function checkHandler({ engine, input, reach }: Readers, call: ts.CallExpression, report: Report): void {
  const handler = call.arguments[1];
  const trail = handler && !statesGuards(engine, call.arguments) && trailOfName(engine, reach, handler);
  // A handler that is itself a tool keeps its approval and rules at run time.
  if (!trail || trail.tools.some(({ isHidden }) => !isHidden)) return;
  const callees = calleesOf(engine, reach, trail);
  for (const wrapped of [{ name: handler, trail }, ...callees]) {
    const guards = approvalsOf(engine, wrapped.trail, RESTATED).join(", ");
    if (guards) return void report(problems.guardedHandler(shownName(engine, wrapped.name), guards), handler);
  }
  const tool = { call, trail, callees, restated: RESTATED };
  for (const { problem, place } of findNamedGuards(input, reach, tool, problems.guardedHandler).bypasses)
    report(problem, place);
}
