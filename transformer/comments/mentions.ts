// Tells from a file's text whether it may hold a guard, so that a project with none pays nothing to look for them.
// A doubtful match counts: it only has the code read properly.

import type * as ts from "typescript";
import { entryOf } from "../../runtime/json/maps.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import { memoise, once } from "../memoise.js";
import { isGuard, meaningOf } from "./names.js";

const TAG = /(?<![\w/`])@ ?([A-Za-z][A-Za-z_-]*)/g;
/** To use one, a file must import it, take it from a namespace or declare it. Prisma's client only has the word `Int` in its text. */
const GUARD_TYPE =
  /(?:\b(?:import|export)\s*(?:type\s*|[\w$]+\s*,\s*)?\{(?:[^{}]|\{[^{}]*\})*?|\.\s*|\btype\s+)\b(?:Context|Int)\b/;
/** A first parameter named `input` and zod's `z.enum(…)` are common, and are no options. */
const RULE_OPTION = /\b(?:needsApproval|check|destructive|(?<!\.)enum|(?<!\(\s*)input)\b["']?\s*[:(,}]|\bfromSchema\b/;
/** In a declaration file, a tool's options cannot be read, so any tool may have a rule. */
const TOOL_TYPE = /^(?:import|export)\b[^;]*?["']toolsig["']|\bimport\(["']toolsig["']\)/m;

const knownMeaningOf = memoise(meaningOf);

function hasTag(text: string, isWanted: (name: string) => boolean): boolean {
  for (const [, spelling = ""] of text.matchAll(TAG)) if (isWanted(knownMeaningOf(spelling))) return true;
  return false;
}

export const mentionsGuardTag = (text: string): boolean => hasTag(text, (name) => isGuard({ name }));

const mentionsGuard = (text: string): boolean => GUARD_TYPE.test(text) || mentionsGuardTag(text);

function mentionsApproval(fileName: string, text: string): boolean {
  if (/\.d\.[cm]?ts$/.test(fileName) && text.includes("toolsig") && TOOL_TYPE.test(text)) return true;
  if (isInstalled(fileName)) return /(?<!`)@ ?destructive/i.test(text);
  return RULE_OPTION.test(text) || hasTag(text, (name) => name === "destructive");
}

export interface Mentions {
  /** Whether any function of the program may need approval, or have a rule such as a `check` or an `input`. */
  hasApprovals(): boolean;
  /** Whether any of the user's functions may have a guard of any kind. */
  hasGuards(): boolean;
  /** The user's files that may have one. */
  filesWithGuards(): ts.SourceFile[];
  /** Whether one file, which may be a package's, may have a guard of any kind. */
  hasGuardsIn(file: ts.SourceFile): boolean;
}

const STANDARD_LIBRARY = /\/lib\.[\w.]+\.d\.ts$/;
const programs = new WeakMap<Engine, Mentions>();

/** A program's text is read once at most, and only when one of these is asked. */
export function mentionsOf(engine: Engine): Mentions {
  return entryOf(programs, engine, () => {
    const fileNames = once(() => engine.fileNames().filter((name) => !STANDARD_LIBRARY.test(name)));
    const hasApprovals = once(() => fileNames().some((name) => mentionsApproval(name, engine.textOf(name))));
    const guarded = once(() => fileNames().filter((name) => !isInstalled(name) && mentionsGuard(engine.textOf(name))));
    return {
      hasApprovals,
      hasGuards: () => guarded().length > 0 || hasApprovals(),
      filesWithGuards: once(() => guarded().flatMap((name) => engine.sourceFile(name) ?? [])),
      hasGuardsIn: memoise(({ text }: ts.SourceFile) => mentionsGuard(text)),
    };
  });
}
