import { createRequire } from "node:module";
import { extname } from "node:path";
import { copyJson } from "../../../runtime/json/values.js";
import { sharedWorkspace } from "../../workspace/workspace.js";
import { type Output, reportDiagnostics, type SourceMap } from "./compile.js";

export type Language = "ts" | "tsx" | "js" | "jsx";

/** A file's language, by the name that esbuild and Bun give it. */
export const languageOf = (fileName: string): Language => extname(fileName).replace(/^\.[cm]?/, "") as Language;

export const isTypeScriptFile = (fileName: string): boolean => /\.(?:[cm]?ts|tsx)$/.test(fileName);

export const compilerOptionsOf = (fileName: string) => sharedWorkspace.configOf(fileName)?.compilerOptions ?? {};

/** The config's options that change what a file does when it runs. Those about where it goes are left out. */
export function runTimeOptionsOf(fileName: string): object {
  const own = compilerOptionsOf(fileName);
  const { jsx, jsxFactory, jsxFragmentFactory, jsxImportSource, experimentalDecorators, verbatimModuleSyntax } = own;
  const hasOldClassFields = /^es(?:[356]|201\d|202[01])$/i.test(own.target ?? "");
  return {
    ...{ jsxFactory, jsxFragmentFactory, jsxImportSource, experimentalDecorators, verbatimModuleSyntax },
    jsx: jsx?.startsWith("react-jsx") || jsxImportSource ? "react-jsx" : "react",
    useDefineForClassFields: own.useDefineForClassFields ?? !hasOldClassFields,
  };
}

/**
 * Turns one file into JavaScript that Node 20 runs, with its project's compiler. `earlierMap` leads from `code` back
 * to what the user wrote. Throws syntax errors.
 */
export function transpile(fileName: string, code: string, options: object, earlierMap?: SourceMap): Output {
  const json = { target: "es2022", module: "esnext", esModuleInterop: true, sourceMap: true, ...options };
  // The compiler would let `.mts` or `.cts` overrule the `module` option.
  const plainName = fileName.replace(/\.[cm]([jt]s)$/, ".$1");
  const { outputText, sourceMapText, errors } = sharedWorkspace.transpile(plainName, code, copyJson(json));
  reportDiagnostics(errors.map((error) => ({ ...error, fileName })));
  const ownMap = JSON.parse(sourceMapText ?? "{}");
  const { names, mappings } = earlierMap ? composeMaps(ownMap, earlierMap) : ownMap;
  return {
    code: outputText.replace(/\/\/# sourceMappingURL=.*\s*$/, ""),
    map: { version: 3, sources: [fileName], sourcesContent: earlierMap?.sourcesContent ?? [code], names, mappings },
  };
}

function composeMaps(...maps: SourceMap[]): SourceMap {
  // Loaded only now, so that a run that is served from the cache never pays for it.
  return createRequire(import.meta.url)("@jridgewell/remapping")(maps, () => null);
}
