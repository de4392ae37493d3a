import { createRequire } from "node:module";
import { dirname } from "node:path";
import type * as TS from "typescript";
import type { Diagnostic } from "../analysis.js";
import { createClassicEngine } from "../engines/classic.js";
import type { LoadedProgram } from "../staleness/analyses.js";
import type { TrackedDisk } from "../staleness/tracked-disk.js";
import type { Compiler, ConfigSource, ProgramRequest } from "./compiler.js";
import { withForwardSlashes } from "./disk.js";
import { compilerError } from "./errors.js";
import type { Manifest } from "./locator.js";

/** TypeScript 5 or 6, and where to find its standard library. */
interface ClassicModule {
  ts: typeof TS;
  library: string;
  readLibrary(path: string): string | undefined;
}

/** The function behind `ts.sys.readDirectory`. It is undeclared, but alone shows which folders `include` visits. */
interface FileMatcher {
  matchFiles(...args: unknown[]): string[];
}

function loadModule({ name, path }: Manifest): ClassicModule {
  const loaded = createRequire(path)(dirname(path));
  if (name !== "ts-morph") {
    const library = withForwardSlashes(dirname(loaded.getDefaultLibFilePath({})));
    return { ts: loaded, library, readLibrary: loaded.sys.readFile };
  }
  // ts-morph ships the standard library as text inside its own code, and mounts it at this path.
  const host = new loaded.Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();
  return { ts: loaded.ts, library: "/node_modules/typescript/lib", readLibrary: (file) => host.readFile(file) };
}

function fromClassicError(ts: typeof TS, error: TS.Diagnostic, fileName: string): Diagnostic {
  const { code, file, start = 0, length = 0 } = error;
  const message = ts.flattenDiagnosticMessageText(error.messageText, "\n");
  const place = { fileName: file?.fileName ?? fileName, start, end: start + length };
  return compilerError({ code, message, ...place }, file?.getLineAndCharacterOfPosition(start));
}

/** Compiles in this process, with the project's TypeScript 5 or 6, or with the one inside ts-morph. */
export function createClassicCompiler(manifest: Manifest, disk: TrackedDisk): Compiler {
  const { ts, library, readLibrary } = loadModule(manifest);
  const { useCaseSensitiveFileNames, realpath } = ts.sys;
  const isLibrary = (path: string): boolean => path.startsWith(`${library}/lib.`);
  const system = {
    useCaseSensitiveFileNames,
    fileExists: disk.isFile,
    directoryExists: disk.isFolder,
    getDirectories: (folder: string) => disk.entriesOf(folder).directories,
    readFile(path: string): string | undefined {
      if (isLibrary(path)) return readLibrary(path);
      disk.note("content", path);
      return ts.sys.readFile(path);
    },
    readDirectory(...[folder, extensions, exclude, include, depth]: Parameters<TS.System["readDirectory"]>): string[] {
      const query = [folder, extensions, exclude, include, useCaseSensitiveFileNames, process.cwd(), depth];
      return (ts as unknown as FileMatcher).matchFiles(...query, disk.entriesOf, realpath);
    },
  };

  function parseConfig({ path, json }: ConfigSource): TS.ParsedCommandLine {
    if (json) return ts.parseJsonConfigFileContent(json, system, dirname(path), undefined, path);
    const file = ts.readJsonConfigFile(path, system.readFile);
    return ts.parseJsonSourceFileConfigFileContent(file, system, dirname(path), undefined, path);
  }

  function openProject(source: ConfigSource): ReturnType<Compiler["openProject"]> {
    const keptFile = disk.remember((_key: string, parse: () => TS.SourceFile | undefined) => parse());
    let program: TS.Program | undefined;

    function createHost(options: TS.CompilerOptions, { overlay }: ProgramRequest): TS.CompilerHost {
      const host = ts.createCompilerHost(options);
      const parse = host.getSourceFile;
      const { target, module, moduleDetection, jsx, strict, alwaysStrict } = options;
      return Object.assign(host, system, {
        useCaseSensitiveFileNames: () => useCaseSensitiveFileNames,
        // TypeScript has this setting from 5.3.
        jsDocParsingMode: ts.JSDocParsingMode?.ParseForTypeInfo,
        // As in an editor, a referenced project is read from its sources, so it need not be built.
        useSourceOfProjectReferenceRedirect: () => true,
        getCurrentDirectory: () => dirname(source.path),
        getDefaultLibLocation: () => library,
        getDefaultLibFileName: () => `${library}/${ts.getDefaultLibFileName(options)}`,
        readFile: (path: string) => (path === overlay?.fileName ? overlay.text : system.readFile(path)),
        getSourceFile(path: string, how: TS.CreateSourceFileOptions): TS.SourceFile | undefined {
          if (path === overlay?.fileName) return parse(path, how);
          const key = [path, how.impliedNodeFormat, target, module, moduleDetection, jsx, strict, alwaysStrict].join();
          return keptFile(key, () => parse(path, how));
        },
      });
    }

    function load(config: TS.ParsedCommandLine, request: ProgramRequest): LoadedProgram {
      // A compiler that ts-patch has patched would run the config's plugins.
      const options = { ...config.options, ...request.options, plugins: [] };
      program = ts.createProgram({
        rootNames: request.rootFiles,
        options,
        projectReferences: config.projectReferences,
        host: createHost(options, request),
        oldProgram: request.edited && program,
      });
      const fileNames = program.getSourceFiles().map((file) => file.fileName);
      return { engine: createClassicEngine(ts, program), fileNames: fileNames.filter((path) => !isLibrary(path)) };
    }

    return () => {
      const config = parseConfig(source);
      return {
        fileNames: config.fileNames,
        settings: JSON.stringify([config.options, config.projectReferences]),
        errors: ts.getConfigFileParsingDiagnostics(config).map((error) => fromClassicError(ts, error, source.path)),
        load: (request) => load(config, request),
      };
    };
  }

  return {
    openProject,
    transpile(fileName, text, json) {
      const compilerOptions = ts.convertCompilerOptionsFromJson(json, "").options;
      const output = ts.transpileModule(text, { fileName, compilerOptions, reportDiagnostics: true });
      const errors = output.diagnostics?.filter(({ file }) => file) ?? [];
      return { ...output, errors: errors.map((error) => fromClassicError(ts, error, fileName)) };
    },
    withSyntax: (fileName, text, use) =>
      use({ file: ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest, true), SyntaxKind: ts.SyntaxKind }),
  };
}
