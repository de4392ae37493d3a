// Walks a result's type from the top down. An SDK's type reaches thousands of others, so only the nearest are kept.
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../../diagnostics/report.js";
import { alternativesOf, type ObjectShape, type Shape } from "../../shape.js";
import type { Finding } from "../render.js";

/** How many properties of a result's type are compiled. An object beyond them is not sent. */
const MOST_PROPERTIES = 3_000;
/** What may come as a mere id, as in `string | Customer`, mostly does. So it counts as this many levels further down. */
const DETOUR = 3;

/** The problems that are the author's to fix. Any other type with no JSON form only lets no object through. */
const FAULTS = [
  problems.liveResult(""),
  problems.partialResult("", ""),
  problems.mcpResult(),
  problems.unresolved(""),
  problems.openTypeParameter(""),
].map(({ code }) => code);

export interface ResultSurvey {
  /** The object types that are kept, the nearest first. */
  objects: Set<ObjectShape>;
  properties: number;
  /** The object types that a union has beside others, which a value must be matched against. */
  rivals: Set<ObjectShape>;
  /** Whether a value may be matched against several types of object or list. */
  hasChoices: boolean;
  /** Whether `.returns` would let too much through, as where it says `{}` of a part that takes no object. */
  needsTable: boolean;
  /** Whether a type parameter's constraint stands in for a type, whose values may well have more. */
  hasConstraints: boolean;
  findings: Finding[];
}

interface Visit {
  object: ObjectShape;
  path: string;
  place: Place | undefined;
}

const isComposite = ({ kind }: Shape): boolean => ["object", "array", "tuple", "any"].includes(kind);

export function surveyResult(root: Shape): ResultSurvey {
  const survey: ResultSurvey = {
    objects: new Set(),
    properties: 0,
    rivals: new Set(),
    hasChoices: false,
    needsTable: false,
    hasConstraints: false,
    findings: [],
  };
  const levels: Visit[][] = [];
  const seen = new Set<Shape>();

  function visit(shape: Shape, level: number, path: string, place: Place | undefined): void {
    if (shape.kind === "object") {
      levels[level] ??= [];
      levels[level].push({ object: shape, path, place });
    } else if (shape.kind === "annotated") visit(shape.shape, level, path, place);
    else if (shape.kind === "shared") {
      survey.hasConstraints ||= shape.isConstraint === true;
      survey.needsTable ||= shape.toJsonOf !== undefined;
      // A type that is met again may be nearer this time, so only a cycle is skipped.
      if (seen.has(shape)) return;
      seen.add(shape);
      visit(shape.body, level, path, place);
      if (alternativesOf(shape).every(({ kind }) => kind !== "array" && kind !== "tuple")) seen.delete(shape);
    } else if (shape.kind === "array") visit(shape.item, level, `${path}[]`, place);
    else if (shape.kind === "tuple") {
      for (const [index, element] of shape.elements.entries()) visit(element, level, `${path}[${index}]`, place);
      if (shape.rest) visit(shape.rest, level, `${path}[]`, place);
    } else if (shape.kind === "union") {
      const alternatives = alternativesOf(shape);
      if (alternatives.filter(isComposite).length > 1) {
        survey.hasChoices = true;
        // In `.returns`, `any` stands for the whole union.
        survey.needsTable ||= alternatives.some(({ kind }) => kind === "any");
        for (const each of alternatives) if (each.kind === "object") survey.rivals.add(each);
      }
      const mayBeId = alternatives.some(({ kind }) => kind === "string");
      for (const member of shape.members) visit(member, mayBeId ? level + DETOUR : level, path, place);
    } else if (shape.kind === "invalid" || shape.kind === "opaque") {
      survey.needsTable = true;
      if (shape.kind === "invalid" && FAULTS.includes(shape.problem.code) && survey.findings.at(-1)?.path !== path)
        survey.findings.push({ problem: shape.problem, place, path });
    }
  }

  visit(root, 0, "result", undefined);
  for (let level = 0; level < levels.length; level++) {
    for (const { object } of levels[level] ?? []) object.announce?.();
    for (const { object, path, place } of levels[level] ?? []) {
      if (survey.objects.has(object)) continue;
      if (survey.properties >= MOST_PROPERTIES) return { ...survey, needsTable: true };
      survey.objects.add(object);
      survey.properties += object.properties.length || 1;
      for (const { name, shape, place: own } of object.properties) {
        visit(shape, level + 1, `${path}.${name}`, own && !isThirdParty(own) ? own : place);
      }
      if (object.rest) visit(object.rest.value, level + 1, `${path}[key]`, place);
    }
  }
  return survey;
}
