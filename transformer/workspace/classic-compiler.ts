import { createRequire } from "node:module";
import { dirname } from "node:path";
import type * as TS from "typescript";
import type { Diagnostic } from "../analysis.js";
import { createClassicEngine } from "../engines/classic.js";
import type { Compiler, ConfigSource, LoadedProgram, ProgramRequest } from "./compiler.js";
import { type Stamp, stampOf, UNKNOWN } from "./disk.js";

/** Where ts-morph mounts the standard library, which it ships as text inside its own code. */
const LIBRARY = "/node_modules/typescript/lib";

/** ts-morph's compiler is TypeScript 6, which changed these defaults. */
function withTypeScript5Defaults(ts: typeof TS, options: TS.CompilerOptions): TS.CompilerOptions {
  const { target = ts.ScriptTarget.ES5 } = options;
  const isCommonJs =
    options.module === undefined ? target < ts.ScriptTarget.ES2015 : options.module === ts.ModuleKind.CommonJS;
  const resolution = { module: ts.ModuleKind.CommonJS, moduleResolution: ts.ModuleResolutionKind.Node10 };
  return { strict: false, types: ["*"], libReplacement: true, ...(isCommonJs && resolution), ...options };
}

function toDiagnostic(ts: typeof TS, error: TS.Diagnostic, configPath: string): Diagnostic {
  const { code, file, start = 0, length = 0 } = error;
  const { line, character } = file?.getLineAndCharacterOfPosition(start) ?? { line: 0, character: 0 };
  return {
    code,
    severity: "error",
    message: ts.flattenDiagnosticMessageText(error.messageText, "\n"),
    fileName: file?.fileName ?? configPath,
    start,
    end: start + length,
    line: line + 1,
    column: character + 1,
  };
}

/** Compiles with ts-morph's TypeScript, for a project that has an older one of its own, or none. */
export function createClassicCompiler(isTypeScript5: boolean): Compiler {
  const morph: typeof import("ts-morph") = createRequire(import.meta.url)("ts-morph");
  const ts = morph.ts as unknown as typeof TS;
  const library = new morph.Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  const isLibrary = (path: string): boolean => path.startsWith(`${LIBRARY}/`);
  const parsedFiles = new Map<string, { stamp: Stamp; settings: string; file: TS.SourceFile }>();
  let program: TS.Program | undefined;

  function createHost(options: TS.CompilerOptions, folder: string, { overlay }: ProgramRequest): TS.CompilerHost {
    const host = ts.createCompilerHost(options);
    const parse = host.getSourceFile;
    const { target, module, moduleDetection, jsx, strict, alwaysStrict } = options;
    return Object.assign(host, {
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      // As in an editor, a referenced project is read from its sources, so it need not be built.
      useSourceOfProjectReferenceRedirect: () => true,
      getCurrentDirectory: () => folder,
      getDefaultLibLocation: () => LIBRARY,
      getDefaultLibFileName: () => `${LIBRARY}/${ts.getDefaultLibFileName(options)}`,
      readFile(path: string): string | undefined {
        if (path === overlay?.fileName) return overlay.text;
        return isLibrary(path) ? library.readFile(path) : ts.sys.readFile(path);
      },
      getSourceFile(path: string, how: TS.CreateSourceFileOptions): TS.SourceFile | undefined {
        const settings = [how.impliedNodeFormat, target, module, moduleDetection, jsx, strict, alwaysStrict].join();
        if (path === overlay?.fileName) return parse(path, how);
        const known = parsedFiles.get(path);
        if (known?.settings === settings && known.stamp === stampOf(path)) return known.file;
        const stamp = stampOf(path, Date.now());
        const file = parse(path, how);
        if (file && stamp !== UNKNOWN) parsedFiles.set(path, { stamp, settings, file });
        return file;
      },
    });
  }

  function load(config: TS.ParsedCommandLine, folder: string, request: ProgramRequest): LoadedProgram {
    const own = { ...config.options, ...request.options };
    const options = isTypeScript5 ? withTypeScript5Defaults(ts, own) : own;
    program = ts.createProgram({
      rootNames: request.rootFiles,
      options,
      projectReferences: config.projectReferences,
      host: createHost(options, folder, request),
      oldProgram: request.edited && program,
    });
    const fileNames = program.getSourceFiles().map((file) => file.fileName);
    return { engine: createClassicEngine(ts, program), fileNames: fileNames.filter((path) => !isLibrary(path)) };
  }

  function parse({ path, json }: ConfigSource): TS.ParsedCommandLine {
    if (json) return ts.parseJsonConfigFileContent(json, ts.sys, dirname(path), undefined, path);
    const file = ts.readJsonConfigFile(path, ts.sys.readFile);
    return ts.parseJsonSourceFileConfigFileContent(file, ts.sys, dirname(path), undefined, path);
  }

  return {
    parseConfig(source) {
      const config = parse(source);
      return {
        fileNames: config.fileNames,
        errors: ts.getConfigFileParsingDiagnostics(config).map((error) => toDiagnostic(ts, error, source.path)),
        load: (request) => load(config, dirname(source.path), request),
      };
    },
  };
}
