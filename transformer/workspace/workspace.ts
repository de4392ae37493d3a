import { dirname, resolve } from "node:path";
import { isInstalled } from "../installed.js";
import { entryOf } from "../memoise.js";
import { createClassicCompiler } from "./classic-compiler.js";
import type { Compiler } from "./compiler.js";
import { withForwardSlashes, withoutByteOrderMark } from "./disk.js";
import type { Manifest } from "./layout.js";
import { createNativeCompiler, hasNativeApi, type NativeProcess, startNativeProcess } from "./native-compiler.js";
import { outlineOf } from "./outline.js";
import type { ProgramNeeds } from "./programs.js";
import { createProject, type Project } from "./project.js";
import { SOURCE_FILE } from "./resolve.js";
import { createSurveyor, type Survey } from "./survey.js";
import type { Workspace, WorkspaceAnalysis } from "./types.js";

/** For a file that no config covers. */
const DEFAULT_CONFIG = {
  files: [],
  compilerOptions: { strict: true, target: "esnext", module: "preserve", jsx: "preserve", types: ["*"] },
};

/** An installed package's JavaScript was compiled when it was published. */
const isCandidate = (fileName: string): boolean =>
  SOURCE_FILE.test(fileName) && !/\.d\.[cm]?ts$/.test(fileName) && (!isInstalled(fileName) || /tsx?$/.test(fileName));

const normalise = (fileName: string): string => withForwardSlashes(resolve(fileName));

/** Moves offsets from the text that the engine saw to the same text with something before it. */
function shift(analysis: WorkspaceAnalysis, by: number): WorkspaceAnalysis {
  if (by === 0) return analysis;
  return {
    ...analysis,
    calls: analysis.calls.map((call) => ({
      ...call,
      end: call.end + by,
      insertion: { ...call.insertion, offset: call.insertion.offset + by },
    })),
    diagnostics: analysis.diagnostics.map((problem) =>
      problem.fileName === analysis.fileName
        ? { ...problem, start: problem.start + by, end: problem.end + by }
        : problem,
    ),
  };
}

export function createWorkspace(): Workspace {
  const surveyFor = createSurveyor();
  const projects = new Map<string, Project>();
  const processes = new Map<string, NativeProcess>();

  function nativeProcessOf(typescript: Manifest | undefined): NativeProcess | undefined {
    // The native API talks through a pipe's file descriptor, which Bun does not expose.
    if (!typescript || !hasNativeApi(typescript) || process.versions.bun) return undefined;
    return entryOf(processes, typescript.path, () => startNativeProcess(typescript));
  }

  function compilerFor(typescript: Manifest | undefined): Compiler {
    const native = nativeProcessOf(typescript);
    return native
      ? createNativeCompiler(native)
      : createClassicCompiler(Number.parseInt(typescript?.version ?? "6", 10) < 6);
  }

  function locate(fileName: string, survey: Survey): [Project, ProgramNeeds] {
    const config = survey.configOf(fileName);
    const manifest = survey.manifestOf(fileName);
    const path = config?.path ?? `${dirname(manifest?.path ?? fileName)}/tsconfig.json`;
    const typescript = survey.findPackage("typescript", path);
    const key = JSON.stringify([path, config !== undefined, typescript?.version]);
    const source = config ? { path } : { path, json: DEFAULT_CONFIG };
    const project = projects.get(key) ?? createProject(compilerFor(typescript), source);
    projects.set(key, project);
    const manifests = [survey.manifestOf(path), typescript].flatMap((found) => found?.path ?? []);
    return [project, { fileName, survey, settingsFiles: [...(config?.files ?? []), ...manifests] }];
  }

  /** Gives the survey that the file was judged by, unless the file cannot hold calls. */
  function screen(fileName: string, text: string): Survey | undefined {
    const survey = isCandidate(fileName) ? surveyFor(fileName) : undefined;
    return survey?.mayHoldCalls(fileName, outlineOf(text)) ? survey : undefined;
  }

  return {
    configOf: (path) => surveyFor().configOf(normalise(path)),
    manifestOf: (path) => surveyFor().manifestOf(normalise(path)),
    mayHoldCalls: (path, text) => screen(normalise(path), text) !== undefined,
    analyse(path, text) {
      const fileName = normalise(path);
      const content = withoutByteOrderMark(text);
      const survey = screen(fileName, content);
      if (!survey) return undefined;
      const [project, needs] = locate(fileName, survey);
      return shift(project.analyse(needs, content), text.length - content.length);
    },
    engineFor(path) {
      const fileName = normalise(path);
      const [project, needs] = locate(fileName, surveyFor(fileName));
      return project.engineFor({ ...needs, isThorough: true });
    },
    nativeProcessFor: (path) => nativeProcessOf(surveyFor().findPackage("typescript", normalise(path))),
    close() {
      for (const { api } of processes.values()) api.close();
      processes.clear();
      projects.clear();
    },
  };
}

/** The workspace of all hosts in this process, so that each project is loaded once. */
export const sharedWorkspace: Workspace = createWorkspace();
