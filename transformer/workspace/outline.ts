// Reads a module's imports and exports with regular expressions, so that a file with no tools never loads a parser.
// A doubtful match counts as an import. That only sends the file to the compiler, which has the last word.
import { once } from "../memoise.js";
import { isCompiledCopy } from "./compiled-copy.js";

/** Stands for every name. */
export const ANY_NAME = "*";

/** One value that a module takes from another. */
export interface Link {
  specifier: string;
  /** Its name in the other module. */
  imported: string;
}

/** A value that a module imports and may export again. */
export interface Relay extends Link {
  /** Its name among this module's exports. */
  exported: string;
  /** Set for `export * from`, which keeps each name. */
  isStar?: boolean;
}

/** What can be told about a module without a compiler. The methods search the text again, when first called. */
export interface Outline {
  /** The values that can be called here. A compiled copy lists none, since its calls need nothing more. */
  imports: Link[];
  /** Every module that it names, including in `import type`. */
  specifiers: string[];
  relays(): Relay[];
  /** Whether it may change the types of files that do not import it. */
  declaresGlobals(): boolean;
}

const COMMENT = String.raw`/\*(?:[^*]|\*(?!/))*\*/|//[^\n]*\n`;
const GAP = String.raw`(?:\s|${COMMENT})*`;
const NAME = String.raw`[\w$\u0080-\uffff]+`;
const QUOTED = String.raw`["'\x60]([^"'\x60\n]+)["'\x60]`;
const LIST = String.raw`\{(?:[^{}/]|${COMMENT})*\}`;
const BINDINGS = String.raw`(?:\*(?:${GAP}as${GAP}${NAME})?|${LIST})`;
const CLAUSE = `(?:${NAME}${GAP},${GAP})?${BINDINGS}|${NAME}`;

const COMMENTS = new RegExp(COMMENT, "g");
const STATIC_IMPORT = new RegExp(
  String.raw`\b(import|export)\b${GAP}(type\b${GAP})?(${CLAUSE})${GAP}from${GAP}${QUOTED}`,
  "g",
);
const DYNAMIC_IMPORT = new RegExp(String.raw`\b(?:import|require)${GAP}\(${GAP}${QUOTED}`, "g");
const EXPORT_LIST = new RegExp(String.raw`\bexport${GAP}(${LIST})`, "g");
const VARIABLE = String.raw`(?:^|\bexport\s+)(?:const|let|var)\b[^=;]{0,200}`;
const BEFORE_VALUE = String.raw`(?:${VARIABLE}|\bexports?\b[\w$.]*\s*)=|\bexport\s+default\s`;
/** `export const make = tool` or `export default sig.tool`, as opposed to a call. */
const ALIAS = new RegExp(
  String.raw`(?:${BEFORE_VALUE})\s*(${NAME})(?:\.${NAME})*(?![\w$\u0080-\uffff.]|\s*[(<])`,
  "gm",
);

const MODULE_SYNTAX = /^(?:import|export)\b(?!\s*\()|\brequire\(|\bmodule\.exports\b/m;
const AMBIENT_SYNTAX = /\bdeclare\s+(?:global\b|module\s*["'])|^\/\/\/\s*<reference\b|\bexport\s+as\s+namespace\b/m;

/** Each value in a clause such as `a, { b as c, type D }`, as its name outside and its name inside. */
function bindingsOf(clause: string): [string, string][] {
  const [head = "", list = ""] = clause.replace(COMMENTS, " ").split(/[{}]/);
  const split = (text: string): string[][] =>
    text.split(",").flatMap((item) => (item.trim() ? [item.replace(/["']/g, "").match(/\*|[^\s*]+/g) ?? []] : []));
  return [
    ...split(head).map((words) => (words[0] === ANY_NAME ? words : ["default", "as", ...words])),
    ...split(list).filter((words) => words[0] !== "type" || words.length % 2 === 1),
  ].map(([outer = ANY_NAME, , inner = outer]) => [outer, inner]);
}

/** The local names that are exported, as they are or under an alias. */
function exportedNames(text: string): Set<string | undefined> {
  return new Set([
    ...Array.from(text.matchAll(ALIAS), ([, name]) => name),
    ...[...text.matchAll(EXPORT_LIST)].flatMap(([, list = ""]) => bindingsOf(list).map(([name]) => name)),
  ]);
}

export function outlineOf(text: string): Outline {
  /** `require()` and `import()` bind no known `name`, so their values are assumed to be exported. */
  const imports: (Link & { name?: string })[] = [];
  const reExports: Relay[] = [];
  const specifiers = new Set<string>();

  for (const [, keyword, typeOnly, clause = "", specifier = ""] of text.matchAll(STATIC_IMPORT)) {
    specifiers.add(specifier);
    for (const [imported, name] of typeOnly ? [] : bindingsOf(clause)) {
      if (keyword === "export") reExports.push({ specifier, imported, exported: name, isStar: name === ANY_NAME });
      else imports.push({ specifier, imported, name });
    }
  }
  for (const [, specifier = ""] of text.matchAll(DYNAMIC_IMPORT)) {
    specifiers.add(specifier);
    imports.push({ specifier, imported: ANY_NAME });
  }
  const exported = once(() => exportedNames(text));
  return {
    imports: isCompiledCopy(text) ? [] : imports,
    specifiers: [...specifiers],
    relays: once(() => [
      ...reExports,
      ...imports.filter(({ name }) => !name || exported().has(name)).map((link) => ({ ...link, exported: ANY_NAME })),
    ]),
    declaresGlobals: once(() => AMBIENT_SYNTAX.test(text) || !MODULE_SYNTAX.test(text)),
  };
}
