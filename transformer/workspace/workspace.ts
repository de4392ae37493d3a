import { dirname, resolve } from "node:path";
import { entryOf } from "../../runtime/json/maps.js";
import { isInstalled } from "../installed.js";
import type { Facts } from "../staleness/facts.js";
import { TrackedDisk } from "../staleness/tracked-disk.js";
import { createClassicCompiler } from "./classic-compiler.js";
import type { Compiler } from "./compiler.js";
import { SOURCE_FILE, withForwardSlashes, withoutByteOrderMark } from "./disk.js";
import { findCompiler, isNativeCompiler, MissingCompilerError } from "./find-compiler.js";
import type { Manifest } from "./layout.js";
import { createNativeCompiler } from "./native-compiler.js";
import { type NativeProcess, startNativeProcess } from "./native-process.js";
import { outlineOf } from "./outline.js";
import { createProject, type Project } from "./project.js";
import { createSurvey } from "./survey.js";
import type { Workspace, WorkspaceAnalysis } from "./types.js";

/** A loaded compiler, and the projects that it has opened. */
interface Session {
  compiler: Compiler;
  native?: NativeProcess;
  projects: Map<string, Project>;
}

/** For a file that no config covers. TypeScript 5 takes every @types package unasked, and knows "preserve" from 5.4. */
function defaultConfig({ version = "" }: Manifest): object {
  const types = version.startsWith("5.") ? undefined : ["*"];
  const module = /^5\.[0-3]\./.test(version) ? "esnext" : "preserve";
  const options = { strict: true, target: "esnext", module, moduleResolution: "bundler", jsx: "preserve" };
  return { files: [], compilerOptions: { ...options, ...(types && { types }) } };
}

/** An installed package's JavaScript was compiled when it was published. */
const isCandidate = (fileName: string): boolean =>
  SOURCE_FILE.test(fileName) && !/\.d\.[cm]?ts$/.test(fileName) && (!isInstalled(fileName) || /tsx?$/.test(fileName));

const normalise = (fileName: string): string => withForwardSlashes(resolve(fileName));

export function createWorkspace(): Workspace {
  const disk = new TrackedDisk();
  const survey = createSurvey(disk);
  const sessions = new Map<string, Session>();

  function startSession(manifest: Manifest): Session {
    const native = isNativeCompiler(manifest) ? startNativeProcess(manifest, dirname(manifest.path), disk) : undefined;
    const compiler = native ? createNativeCompiler(native) : createClassicCompiler(manifest, disk);
    return { compiler, native, projects: new Map() };
  }

  function inSession<Result>(fileName: string, job: (session: Session, manifest: Manifest) => Result): Result {
    const manifest = findCompiler(survey, fileName);
    if (!manifest) throw new MissingCompilerError();
    const key = `${manifest.path} ${manifest.version}`;
    const running = sessions.get(key);
    try {
      if (running && (running.native?.isAlive() ?? true)) return job(running, manifest);
    } catch (error) {
      // Node learns of a process's end only later, so a failure may be the first sign of it. A new one gets a try.
      if (!running?.native) throw error;
    }
    running?.native?.close();
    const session = startSession(manifest);
    sessions.set(key, session);
    return job(session, manifest);
  }

  function inProject<Result>(fileName: string, job: (project: Project, settingsFiles: string[]) => Result): Result {
    const config = survey.configOf(fileName);
    const path = config?.path ?? `${dirname(survey.manifestOf(fileName)?.path ?? fileName)}/tsconfig.json`;
    return inSession(path, ({ compiler, projects }, manifest) => {
      const source = config ? { path } : { path, json: defaultConfig(manifest) };
      const open = (): Project => createProject(disk, survey, compiler.openProject(source));
      return job(entryOf(projects, JSON.stringify(source), open), [...(config?.files ?? []), manifest.path]);
    });
  }

  const mayHoldCalls = (fileName: string, text: string): boolean =>
    isCandidate(fileName) && survey.mayHoldCalls(fileName, outlineOf(text));

  function analyse(fileName: string, text: string): WorkspaceAnalysis | undefined {
    const content = withoutByteOrderMark(text);
    if (!mayHoldCalls(fileName, content)) return undefined;
    const facts: Facts = new Map();
    return disk.record(facts, () =>
      inProject(fileName, (project, settingsFiles) => {
        const found = project.analyse(fileName, content);
        return { ...found, dependencies: [...new Set([...found.dependencies, ...settingsFiles])], facts };
      }),
    );
  }

  /** Any file may have changed since a host last asked, so every question starts with a new look at the disk. */
  function afresh<Rest extends unknown[], Result>(answer: (fileName: string, ...rest: Rest) => Result) {
    return (path: string, ...rest: Rest): Result => {
      disk.lookAgain();
      return answer(normalise(path), ...rest);
    };
  }

  return {
    configOf: afresh(survey.configOf),
    manifestOf: afresh(survey.manifestOf),
    mayHoldCalls: afresh(mayHoldCalls),
    analyse: afresh(analyse),
    engineFor: afresh((fileName) => inProject(fileName, (project) => project.engineFor(fileName))),
    withCompiler: afresh((fileName, job) => inSession(fileName, ({ compiler }) => job(compiler))),
    isCurrent({ facts, unrelated }) {
      disk.lookAgain();
      const edited = disk.editsIn(new Map(facts), unrelated);
      return edited?.every((fileName) => !survey.outlineAt(fileName).declaresGlobals()) ?? false;
    },
    close() {
      for (const { native } of sessions.values()) native?.close();
      sessions.clear();
    },
  };
}

/** The workspace of all hosts in this process, so that each project is loaded once. */
export const sharedWorkspace: Workspace = createWorkspace();
