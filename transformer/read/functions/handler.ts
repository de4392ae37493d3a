// `fromSchema` is given no compiled data, so it cannot take on its handler's guards. Where one would be lost, the build stops.
import type * as ts from "typescript";
import { problems } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/report.js";
import type { Engine } from "../../engines/engine.js";
import { signatureAt } from "../../syntax.js";
import { approvalsOf, findNamedGuards, shownName } from "./body/bypasses.js";
import { calleesOf, trailOfName } from "./body/callees.js";
import { asksByOption, isStated, type Options, readOptions } from "./options.js";
import { hasInitializers } from "./refinements.js";
import type { Readers } from "./tool.js";
import type { Trail } from "./trail/layers.js";
import { reportMisreadVerdict } from "./verdicts.js";

/** The definition's schema stands in for these options of a tool that the handler calls. */
const RESTATED = ["input", "parameters"];

/** Another framework's tool may be spread into a definition, which is not read for these. */
const UNREAD_GUARDS = ["needsApproval", "requireApproval", "check", "hints"];

function statesGuards(engine: Engine, definition: Options, options: Options): boolean {
  const annotations = readOptions(engine, definition.values.get("annotations") as ts.Expression | undefined);
  return (
    asksByOption(engine, options) ||
    isStated(engine, options, "check") ||
    isStated(engine, annotations, "destructiveHint")
  );
}

/** A default such as that of `({ cents = 500 })`, which a `needsApproval` rule would take for no value. */
function findUnseenDefault(engine: Engine, { implementation }: Trail, options: Options): ts.Node | undefined {
  const rule = options.values.get("needsApproval");
  const pattern = implementation?.parameters[0]?.name;
  const hasRule = rule && engine.is(pattern, "ObjectBindingPattern") && signatureAt(engine, rule);
  return hasRule ? pattern.elements.find(hasInitializers) : undefined;
}

function reportBypasses(
  { engine, input, reach }: Readers,
  call: ts.CallExpression,
  trail: Trail,
  report: Report,
): void {
  const handler = call.arguments[1] ?? call;
  const callees = calleesOf(engine, reach, trail);
  for (const wrapped of [{ name: handler, trail }, ...callees]) {
    const guards = approvalsOf(engine, wrapped.trail, RESTATED).join(", ");
    if (guards) return void report(problems.guardedHandler(shownName(engine, wrapped.name), guards), handler);
  }
  const tool = { call, trail, callees, restated: RESTATED };
  for (const { problem, place } of findNamedGuards(input, reach, tool, problems.guardedHandler).bypasses)
    report(problem, place);
}

export function checkHandler(readers: Readers, call: ts.CallExpression, report: Report): void {
  const { engine, reach } = readers;
  const [written, handler, given] = call.arguments;
  const [definition, options] = [readOptions(engine, written), readOptions(engine, given)];
  const isStating = statesGuards(engine, definition, options);
  const unread = UNREAD_GUARDS.find((key) => definition.values.has(key));
  if (unread && !isStating) report(problems.guardInDefinition(unread), written ?? call);
  reportMisreadVerdict(engine, options, report);

  const trail = handler && trailOfName(engine, reach, handler);
  if (!trail) return;
  const unseen = findUnseenDefault(engine, trail, options);
  if (unseen) report(problems.defaultInHandler(), unseen);
  // A handler that is itself a tool keeps its approval and rules at run time.
  if (!isStating && trail.tools.every(({ isHidden }) => isHidden)) reportBypasses(readers, call, trail, report);
}
