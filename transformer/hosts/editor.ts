import type * as TS from "typescript";
import { analyse } from "../analyse.js";
import type { FileAnalysis } from "../analysis.js";
import { createClassicEngine } from "../engines/classic.js";
import { memoise } from "../memoise.js";
import { estimateTokens } from "../tokens.js";
import { isCompiledCopy } from "../workspace/compiled-copy.js";
import { toCompilerDiagnostic, usesToolsig } from "./ts-patch/program-tools.js";
import { withStrictNullChecks } from "./ts-patch/strict-program.js";

/** A longer schema would fill the screen. */
const MAX_SHOWN_LINES = 200;

type Analyser = (file: TS.SourceFile) => FileAnalysis | undefined;

/** Reads the editor's own program, so that unsaved text counts. Each file is read when it is first asked about. */
function createAnalyser(ts: typeof TS, program: TS.Program): Analyser {
  if (!usesToolsig(program.getSourceFiles())) return () => undefined;
  const engine = createClassicEngine(ts, withStrictNullChecks(ts, program));
  return memoise(({ fileName, text, isDeclarationFile }: TS.SourceFile) =>
    isDeclarationFile || isCompiledCopy(text)
      ? undefined
      : analyse(engine, [fileName], { listsDependencies: false })[0],
  );
}

function nodeAt(parent: TS.Node, position: number): TS.Node {
  const child = parent.forEachChild((node) => (node.pos <= position && position < node.end ? node : undefined));
  return child ? nodeAt(child, position) : parent;
}

/** The call that a name stands for: `tool` in `tool(…)`, or `search` wherever `const search = tool(…)` is in scope. */
function callBehind(ts: typeof TS, checker: TS.TypeChecker, name: TS.Node): TS.Node | undefined {
  let symbol = checker.getShorthandAssignmentValueSymbol(name.parent) ?? checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const value = (symbol?.valueDeclaration as TS.VariableDeclaration | undefined)?.initializer;
  if (value && ts.isCallExpression(value)) return value;
  return name.parent && ts.isCallExpression(name.parent) && name.parent.expression === name ? name.parent : undefined;
}

function describe(schema: object): string {
  const lines = JSON.stringify(schema, null, 2).split("\n");
  const shown = lines.length > MAX_SHOWN_LINES ? [...lines.slice(0, MAX_SHOWN_LINES), "…"] : lines;
  return `\n\nSchema, about ${estimateTokens(schema)} tokens:\n\`\`\`json\n${shown.join("\n")}\n\`\`\``;
}

function extend(ts: typeof TS, service: TS.LanguageService): TS.LanguageService {
  // The service makes a new program after each edit.
  const analysers = new WeakMap<TS.Program, Analyser>();
  function analysisOf(program: TS.Program, file: TS.SourceFile): FileAnalysis | undefined {
    if (!analysers.has(program)) analysers.set(program, createAnalyser(ts, program));
    return analysers.get(program)?.(file);
  }

  return {
    ...service,
    getSemanticDiagnostics(fileName) {
      const own = service.getSemanticDiagnostics(fileName);
      const program = service.getProgram();
      const file = program?.getSourceFile(fileName);
      if (!program || !file) return own;
      const found = analysisOf(program, file)?.diagnostics ?? [];
      // An editor shows them in the file that it asked about, so one from an imported type goes on the first line.
      const placed = found.map((each) =>
        each.fileName === file.fileName
          ? each
          : { ...each, fileName, start: 0, end: 1, message: `${each.fileName}:${each.line}: ${each.message}` },
      );
      return [...own, ...placed.map((each) => ({ ...toCompilerDiagnostic(ts, program, each), source: "toolsig" }))];
    },
    getQuickInfoAtPosition(fileName, position, ...rest) {
      const info = service.getQuickInfoAtPosition(fileName, position, ...rest);
      const program = service.getProgram();
      const file = program?.getSourceFile(fileName);
      if (!info || !program || !file) return info;
      const call = callBehind(ts, program.getTypeChecker(), nodeAt(file, info.textSpan.start));
      const compiled = call && analysisOf(program, call.getSourceFile())?.calls.find(({ end }) => end === call.end);
      if (!compiled || !("schema" in compiled.data)) return info;
      const text = describe(compiled.data.schema);
      return { ...info, documentation: [...(info.documentation ?? []), { kind: "text", text }] };
    },
  };
}

/**
 * The plugin for editors, through the language service of TypeScript 5 or 6.
 * @example { "compilerOptions": { "plugins": [{ "name": "toolsig/editor" }] } }
 */
export default function toolsig({ typescript }: { typescript: typeof TS }): {
  create(info: { languageService: TS.LanguageService }): TS.LanguageService;
} {
  return { create: ({ languageService }) => extend(typescript, languageService) };
}
