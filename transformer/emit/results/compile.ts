import type { CompiledResult, CompiledTool } from "../../../runtime/compiled/format.js";
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Report } from "../../diagnostics/report.js";
import type { ToolResults } from "../../read/results/result.js";
import type { ResultShape, Shape } from "../../shape.js";
import { takeTypeNames } from "../type-names.js";
import { describeResult } from "./describe.js";
import type { FileTables } from "./file-tables.js";
import { surveyResult } from "./survey.js";
import type { FactsOf } from "./table.js";

/** An HTTP client's response holds dozens of live things, and the nearest say enough. */
const MOST_REPORTED = 3;

/** The `toModel` option may well read a result that cannot be sent, such as a `Response`, and then no model is sent that. */
const READ_BY_TO_MODEL = [
  problems.liveResult(""),
  problems.partialResult("", ""),
  problems.unstatedAny(""),
  problems.contradictoryResult(),
  problems.errorWithFields("", ""),
  problems.untypedToJson(""),
  problems.needsCodec("", ""),
  problems.lookAlikeClasses("", ""),
  problems.mergedResult(""),
  problems.skippedCodec("", ""),
].map(({ code }) => code);

/** Tools often share a declared result type. Only one with nothing to report is kept. */
const compiledTypes = new WeakMap<Shape, CompiledResult>();

function compileType(result: ResultShape, report: Report, tables: FileTables, hasNotes = false): CompiledResult {
  const { shape, isInferred, isStated, flaw, places } = result;
  const own = places.findLast((place) => !isThirdParty(place)) ?? places[0];
  if (flaw) report(flaw.problem, isThirdParty(flaw.place) ? own : flaw.place, "result");
  if (!shape) return { resultTypes: [] };
  const isPlain = !isInferred && !hasNotes;
  const known = isPlain && compiledTypes.get(shape);
  if (known) return known;
  const survey = surveyResult(shape, isStated);
  for (const { problem, place, path } of survey.findings.slice(0, MOST_REPORTED)) report(problem, place ?? own, path);

  const { schema: returns, notes, isWhole } = describeResult(shape, survey.objects);
  const returnNames = takeTypeNames(returns);
  const reportsDrops = (isInferred || survey.hasConstraints) && (survey.objects.size > 0 || survey.needsTable);
  const factsOf: FactsOf = (object) => {
    // A union or an index signature could let a private field through, and dropping one is nothing to report.
    const facts =
      survey.hasChoices || object.rest || reportsDrops || object.isIncomplete?.() ? object.classFacts?.() : undefined;
    return facts && (facts.hidden.length > 0 || (survey.hasChoices && (facts.symbol || facts.isMap)))
      ? facts
      : undefined;
  };
  const isEnough = isWhole && !survey.needsTable && ![...survey.objects].some(factsOf);
  // A small table is quicker to read by itself.
  const group = isWhole ? undefined : `${survey.hasChoices} ${reportsDrops} ${isStated}`;
  const compiled: CompiledResult = {
    returns,
    ...(!isEnough && { resultTypes: tables.add({ root: shape, survey, factsOf, group }) }),
    ...(hasNotes && notes && { returnNotes: notes }),
    ...(returnNames && { returnNames }),
    ...(reportsDrops && { inferred: true }),
  };
  if (isPlain && survey.findings.length === 0) compiledTypes.set(shape, compiled);
  return compiled;
}

export function compileResult(
  results: ToolResults,
  report: Report,
  tables: FileTables,
): Pick<CompiledTool, keyof CompiledResult | "yields" | "toModel"> {
  const { yields, toModel, mcp } = results;
  const reportOwn: Report = (problem, place, path) => {
    if (!toModel?.isCertain || !READ_BY_TO_MODEL.includes(problem.code)) report(problem, place, path);
  };
  return {
    ...compileType(results, reportOwn, tables, toModel !== undefined),
    ...(mcp && {
      mcpResult: {
        ...(mcp.hasData && { hasData: true }),
        ...(mcp.meta && { meta: compileType(mcp.meta, report, tables) }),
      },
    }),
    ...(yields && { yields: yields === true || compileType(yields, reportOwn, tables) }),
    ...(toModel && { toModel: compileType(toModel, report, tables) }),
  };
}
