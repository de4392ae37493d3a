import type * as TS from "typescript";
import type { CompiledCall } from "../analysis.js";
import { estimateTokens } from "../tokens.js";
import { analyseFiles, toCompilerDiagnostic } from "./ts-patch/program-tools.js";

/** A longer schema would fill the screen. */
const MAX_SHOWN_LINES = 200;

function nodeAt(parent: TS.Node, position: number): TS.Node {
  const child = parent.forEachChild((node) => (node.pos <= position && position < node.end ? node : undefined));
  return child ? nodeAt(child, position) : parent;
}

/** A call that may be toolsig's, and the key that was taken from its result, if any. */
interface PossibleToolCall {
  call?: TS.Node;
  key?: string;
}

function declarationOf(ts: typeof TS, checker: TS.TypeChecker, name: TS.Node): TS.Declaration | undefined {
  const symbol = checker.getShorthandAssignmentValueSymbol(name.parent) ?? checker.getSymbolAtLocation(name);
  return (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
}

/** Where a name's value comes from: `tool` in `tool(…)`, `a` after `const a = tool(…)`, or `b` in `a.b` or `const { b } = a`. */
function toolCallOf(ts: typeof TS, checker: TS.TypeChecker, name: TS.Node): PossibleToolCall {
  function callBehind(node: TS.Node | undefined): TS.Node | undefined {
    if (!node || ts.isCallExpression(node)) return node;
    const value = (declarationOf(ts, checker, node) as TS.VariableDeclaration | undefined)?.initializer;
    return value && ts.isCallExpression(value) ? value : undefined;
  }
  const { parent } = name;
  const call = callBehind(name);
  if (call || !parent) return { call };
  if (ts.isPropertyAccessExpression(parent)) return { call: callBehind(parent.expression), key: name.getText() };
  const element = declarationOf(ts, checker, name);
  if (element && ts.isBindingElement(element)) {
    return {
      call: callBehind(element.parent.parent.initializer),
      key: (element.propertyName ?? element.name).getText(),
    };
  }
  return ts.isCallExpression(parent) && parent.expression === name ? { call: parent } : {};
}

function schemasOfCall({ data }: CompiledCall, key: string | undefined): object[] {
  if (!("methods" in data)) return key ? [] : [data.schema];
  return Object.entries(data.methods).flatMap(([name, { schema }]) => (name === (key ?? name) ? schema : []));
}

function describe(schema: object): TS.SymbolDisplayPart {
  const lines = JSON.stringify(schema, null, 2).split("\n");
  const shown = lines.length > MAX_SHOWN_LINES ? [...lines.slice(0, MAX_SHOWN_LINES), "…"] : lines;
  const text = `\n\nSchema, about ${estimateTokens(schema)} tokens:\n\`\`\`json\n${shown.join("\n")}\n\`\`\``;
  return { kind: "text", text };
}

function extend(ts: typeof TS, service: TS.LanguageService): TS.LanguageService {
  return {
    ...service,
    getSemanticDiagnostics(fileName) {
      const own = service.getSemanticDiagnostics(fileName);
      const program = service.getProgram();
      const file = program?.getSourceFile(fileName);
      if (!program || !file) return own;
      const found = analyseFiles(ts, program, [file])[0]?.diagnostics ?? [];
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
      const { call, key } = toolCallOf(ts, program.getTypeChecker(), nodeAt(file, info.textSpan.start));
      const [analysis] = call ? analyseFiles(ts, program, [call.getSourceFile()]) : [];
      const compiled = analysis?.calls.find(({ end }) => end === call?.end);
      const added = compiled ? schemasOfCall(compiled, key).map(describe) : [];
      return { ...info, documentation: [...(info.documentation ?? []), ...added] };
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
