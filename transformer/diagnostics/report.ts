import type * as ts from "typescript";
import type { Diagnostic } from "../analysis.js";
import { isPackageFile } from "../installed.js";
import type { Problem } from "./catalogue.js";

/** A stretch of source text that has no node, such as a tag in a comment. */
export interface Span {
  file: ts.SourceFile;
  start: number;
  end: number;
}

export type Place = ts.Node | Span;

/** Records a problem. `path` leads from the tool's arguments to the value at fault. */
export type Report = (problem: Problem, place: Place, path?: string) => void;

/** Gives the way to report the problems of a tool, once its name is known. */
export type ReportFor = (subject: string) => Report;

const fileOf = (place: Place): ts.SourceFile => ("kind" in place ? place.getSourceFile() : place.file);

/** Whether the place is in code that the user cannot edit. */
export const isThirdParty = (place: Place): boolean => isPackageFile(fileOf(place));

export function describeProblem({ text, fix }: Problem, subject = ""): string {
  return `toolsig: ${subject && `${subject}: `}${text}. ${fix}.`;
}

export function toDiagnostic(problem: Problem, place: Place, subject: string): Diagnostic {
  const file = fileOf(place);
  const start = "kind" in place ? place.getStart() : place.start;
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  return {
    code: problem.code,
    severity: problem.severity,
    message: describeProblem(problem, subject),
    fileName: file.fileName,
    start,
    end: place.end,
    line: line + 1,
    column: character + 1,
  };
}
