// Walks a result's type from the top down. An SDK's type reaches thousands of others, so only the nearest are kept.
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../../diagnostics/report.js";
import { alternativesOf, type ClassFacts, type ObjectShape, type Shape } from "../../shape.js";
import type { Finding } from "../render.js";
import { findLookAlikes } from "./classes.js";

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
  problems.errorWithFields("", ""),
  problems.untypedToJson(""),
  problems.needsCodec("", ""),
  problems.mergedResult(""),
  problems.unusableCodec(""),
  problems.otherTypeArguments("", ""),
  problems.skippedCodec("", ""),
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
  /** The classes that are not sent as their own properties, but by a codec or a `toJSON`. */
  converted: Set<ClassFacts>;
  findings: Finding[];
}

/** Where a type comes from. */
interface Source {
  /** The nearest property in the user's own code. */
  place?: Place | undefined;
  /** Whether a return type was written, which then answers for any `any` in it. */
  isStated: boolean;
}

interface Visit {
  object: ObjectShape;
  path: string;
  from: Source;
}

const isComposite = ({ kind }: Shape): boolean => ["object", "array", "tuple", "any", "codec"].includes(kind);

export function surveyResult(root: Shape, isStated: boolean): ResultSurvey {
  const survey: ResultSurvey = {
    objects: new Set(),
    properties: 0,
    rivals: new Set(),
    hasChoices: false,
    needsTable: false,
    hasConstraints: false,
    converted: new Set(),
    findings: [],
  };
  const levels: Visit[][] = [];
  const seen = new Set<Shape>();
  const unions = new Map<Shape, Omit<Finding, "problem">>();

  function visit(shape: Shape, level: number, path: string, from: Source): void {
    const { place } = from;
    if (shape.kind === "object") {
      levels[level] ??= [];
      levels[level].push({ object: shape, path, from });
    } else if (shape.kind === "annotated") visit(shape.shape, level, path, from);
    else if (shape.kind === "codec") {
      survey.needsTable = true;
      if (shape.outline?.classFacts) survey.converted.add(shape.outline.classFacts());
      visit(shape.shape, level, path, { place, isStated: shape.isStated ?? true });
    } else if (shape.kind === "shared") {
      if (shape.classFacts) survey.converted.add(shape.classFacts());
      survey.hasConstraints ||= shape.isConstraint === true;
      survey.needsTable ||= shape.toJsonOf !== undefined;
      // A type that is met again may be nearer this time, so only a cycle is skipped.
      if (seen.has(shape)) return;
      seen.add(shape);
      visit(shape.body, level, path, from);
      if (alternativesOf(shape).every(({ kind }) => !["array", "tuple", "codec"].includes(kind))) seen.delete(shape);
    } else if (shape.kind === "array") visit(shape.item, level, `${path}[]`, from);
    else if (shape.kind === "tuple") {
      for (const [index, element] of shape.elements.entries()) visit(element, level, `${path}[${index}]`, from);
      if (shape.rest) visit(shape.rest, level, `${path}[]`, from);
    } else if (shape.kind === "union") {
      const alternatives = alternativesOf(shape);
      if (alternatives.filter(isComposite).length > 1) {
        survey.hasChoices = true;
        if (!unions.has(shape)) unions.set(shape, { path, place });
        // In `.returns`, `any` stands for the whole union.
        survey.needsTable ||= alternatives.some(({ kind }) => kind === "any");
        for (const each of alternatives) if (each.kind === "object") survey.rivals.add(each);
      }
      const mayBeId = alternatives.some(({ kind }) => kind === "string");
      for (const member of shape.members) visit(member, mayBeId ? level + DETOUR : level, path, from);
    } else if (shape.kind === "invalid" || shape.kind === "opaque") {
      survey.needsTable = true;
      if (shape.kind === "invalid" && FAULTS.includes(shape.problem.code) && survey.findings.at(-1)?.path !== path)
        survey.findings.push({ problem: shape.problem, place, path });
    }
  }

  visit(root, 0, "result", { isStated });
  for (let level = 0; level < levels.length; level++) {
    for (const { object } of levels[level] ?? []) object.announce?.();
    for (const { object, path, from } of levels[level] ?? []) {
      if (survey.objects.has(object)) continue;
      if (survey.properties >= MOST_PROPERTIES) {
        survey.needsTable = true;
        levels.length = 0;
        break;
      }
      survey.objects.add(object);
      survey.properties += object.properties.length || 1;
      survey.needsTable ||= object.isIncomplete?.() ?? false;
      for (const { name, shape, place: own, unstated } of object.properties) {
        if (unstated && !from.isStated) survey.findings.push({ ...unstated, path: `${path}.${name}` });
        visit(shape, level + 1, `${path}.${name}`, own && !isThirdParty(own) ? { ...from, place: own } : from);
      }
      if (object.rest) visit(object.rest.value, level + 1, `${path}[key]`, from);
    }
  }
  for (const [union, where] of unions) {
    const kept = alternativesOf(union).filter((each) => each.kind !== "object" || survey.objects.has(each));
    const problem = findLookAlikes(kept);
    if (problem) survey.findings.push({ problem, ...where });
  }
  return survey;
}
