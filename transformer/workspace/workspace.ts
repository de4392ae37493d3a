import { dirname } from "node:path";
import { entryOf } from "../../runtime/json/maps.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import type { Facts } from "../staleness/facts.js";
import type { TrackedDisk } from "../staleness/tracked-disk.js";
import { createClassicCompiler } from "./classic-compiler.js";
import type { Compiler, ParsedConfig, ParsedFile, Transpiled } from "./compiler.js";
import { DECLARATION_FILE, fullPath, SOURCE_FILE, withoutByteOrderMark } from "./disk.js";
import { userError } from "./errors.js";
import { describeMissingCompiler, findCompiler, isNativeCompiler } from "./find-compiler.js";
import type { Manifest, TsConfig } from "./locator.js";
import { createNativeCompiler } from "./native-compiler.js";
import { type NativeProcess, startNativeProcess } from "./native-process.js";
import { outlineOf } from "./outline.js";
import { Project, type ProjectAnalysis } from "./project.js";
import { Scanner } from "./scanner.js";

/** A loaded compiler, and the projects that it has opened. */
interface Session {
  compiler: Compiler;
  native?: NativeProcess;
  projects: Map<string, Project>;
}

function startSession(manifest: Manifest, disk: TrackedDisk): Session {
  const native = isNativeCompiler(manifest) ? startNativeProcess(manifest, dirname(manifest.path), disk) : undefined;
  const compiler = native ? createNativeCompiler(native) : createClassicCompiler(manifest, disk);
  return { compiler, native, projects: new Map() };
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
  SOURCE_FILE.test(fileName) && !DECLARATION_FILE.test(fileName) && (!isInstalled(fileName) || /tsx?$/.test(fileName));

/** Finds each file's project, and loads a compiler when it is first needed. Each answer is true of the disk as it is. */
export class Workspace {
  /** Every read goes through its `disk`, so a caller can record what an answer depends on. */
  readonly scanner = new Scanner();
  readonly #sessions = new Map<string, Session>();

  configOf(path: string): TsConfig | undefined {
    return this.scanner.configOf(this.#begin(path));
  }

  manifestOf(path: string): Manifest | undefined {
    return this.scanner.manifestOf(this.#begin(path));
  }

  /** Tells, without loading a compiler, whether `analyse` would have anything to do. */
  mayHoldCalls(path: string, text: string): boolean {
    const fileName = this.#begin(path);
    return isCandidate(fileName) && this.scanner.mayHoldCalls(fileName, outlineOf(text));
  }

  /**
   * Compiles the calls in a file, or gives `undefined`, without loading a compiler, when it cannot hold any.
   * `text` may differ from what is on disk. Offsets refer to it, less any byte order mark.
   * The dependencies include the tsconfig files.
   */
  analyse(path: string, text: string): ProjectAnalysis | undefined {
    const [fileName, content] = [fullPath(path), withoutByteOrderMark(text)];
    if (!this.mayHoldCalls(fileName, content)) return undefined;
    return this.#inProject(fileName, (project, settingsFiles) => {
      const found = project.analyse(fileName, content);
      return { ...found, dependencies: [...new Set([...found.dependencies, ...settingsFiles])] };
    });
  }

  /** An engine whose program holds the file. It is good until the workspace is next used. */
  engineFor(path: string): Engine {
    const fileName = this.#begin(path);
    return this.#inProject(fileName, (project) => project.engineFor(fileName));
  }

  /** A config as its compiler reads it, with the files that it lists. */
  parseConfig(configPath: string): ParsedConfig {
    const path = this.#begin(configPath);
    return this.#inSession(path, ({ compiler }) => compiler.openProject({ path })());
  }

  transpile(path: string, text: string, options: object): Transpiled {
    return this.#inSession(this.#begin(path), ({ compiler }) => compiler.transpile(path, text, options));
  }

  withSyntax<Result>(path: string, text: string, use: (syntax: ParsedFile) => Result): Result {
    return this.#inSession(this.#begin(path), ({ compiler }) => compiler.withSyntax(path, text, use));
  }

  /** Whether a result with these facts still holds. An edit to an `unrelated` file counts only if it declares globals. */
  isCurrent(facts: Facts, unrelated: string[]): boolean {
    this.scanner.disk.lookAgain();
    const edited = this.scanner.disk.editsIn(facts, unrelated);
    return edited?.every((fileName) => !this.scanner.declaresGlobals(fileName)) ?? false;
  }

  /** Ends any compiler process. The workspace starts another if it is used again. */
  close(): void {
    for (const { native } of this.#sessions.values()) native?.close();
    this.#sessions.clear();
  }

  /** Any file may have changed since a host last asked, so each question starts with a new look at the disk. */
  #begin(path: string): string {
    this.scanner.disk.lookAgain();
    return fullPath(path);
  }

  /** Runs a job with the compiler of the file's project. */
  #inSession<Result>(fileName: string, job: (session: Session, manifest: Manifest) => Result): Result {
    const manifest = findCompiler(this.scanner, fileName);
    if (!manifest) throw userError("MissingCompilerError", describeMissingCompiler());
    const key = `${manifest.path} ${manifest.version}`;
    const running = this.#sessions.get(key);
    try {
      if (running && (running.native?.isAlive() ?? true)) return job(running, manifest);
    } catch (error) {
      // Node learns of a process's end only later, so a failure may be the first sign of it. A new one gets a try.
      if (!running?.native) throw error;
    }
    running?.native?.close();
    const session = startSession(manifest, this.scanner.disk);
    this.#sessions.set(key, session);
    return job(session, manifest);
  }

  #inProject<Result>(fileName: string, job: (project: Project, settingsFiles: string[]) => Result): Result {
    const config = this.scanner.configOf(fileName);
    const path = config?.path ?? `${dirname(this.scanner.manifestOf(fileName)?.path ?? fileName)}/tsconfig.json`;
    return this.#inSession(path, ({ compiler, projects }, manifest) => {
      const source = config ? { path } : { path, json: defaultConfig(manifest) };
      const open = (): Project => new Project(this.scanner, this.scanner.disk.remember(compiler.openProject(source)));
      return job(entryOf(projects, JSON.stringify(source), open), [...(config?.files ?? []), manifest.path]);
    });
  }
}

/** The workspace of all hosts in this process, so that each project is loaded once. */
export const sharedWorkspace = new Workspace();
