import type { FileAnalysis } from "../analysis.js";
import { createDependencyLister } from "../dependencies.js";
import type { Engine } from "../engines/engine.js";
import { isInstalled } from "../installed.js";
import { memoise, once } from "../memoise.js";
import { Analyses } from "../staleness/analyses.js";
import type { Facts } from "../staleness/facts.js";
import type { ParsedConfig, ProgramRequest } from "./compiler.js";
import { realPath, unlessUnreadable } from "./disk.js";
import type { Scanner } from "./scanner.js";

/** A project's program as the disk stood when it was loaded. */
export class ProjectProgram {
  /** All that the compiler has asked of the disk to make it. */
  readonly facts: Facts;
  readonly engine: Engine;
  readonly fileNames: readonly string[];
  readonly analyses: Analyses;
  /** Whether an analysis has met a type that could not be found. */
  metUnresolvedType = false;
  #analysedCount = 0;
  readonly #listImports: ReturnType<typeof createDependencyLister>;

  /** Takes over whatever of the `previous` program's analyses the edits do not reach. */
  constructor(
    private readonly scanner: Scanner,
    readonly config: ParsedConfig,
    readonly request: ProgramRequest,
    previous: ProjectProgram | undefined,
  ) {
    const { edited } = request;
    // After mere edits the compiler reuses what it found before, so those facts still apply.
    this.facts = new Map(edited && previous?.facts);
    scanner.disk.renew(this.facts, "content", edited ?? []);
    const { engine, fileNames } = scanner.disk.record(this.facts, () => config.load(request));
    this.fileNames = fileNames;
    this.engine = {
      ...engine,
      importedFiles: memoise(engine.importedFiles),
      isUnresolved: (type) => {
        const isUnresolved = engine.isUnresolved(type);
        this.metUnresolvedType ||= isUnresolved;
        return isUnresolved;
      },
    };
    this.#listImports = createDependencyLister(this.engine);
    const overlaid = [previous?.request, request].flatMap((each) => each?.overlay?.fileName ?? []);
    previous?.analyses.advance(this, edited && [...edited, ...overlaid]);
    this.analyses = previous?.analyses ?? new Analyses(this, { listsDependencies: true });
  }

  /**
   * Hosts ask for one file at a time, but the native engine is much faster in batches. So this reads ahead in `others`
   * by as many files as it has analysed so far, which wastes at most half of the work.
   */
  analyse(fileName: string, others: Iterable<string>): FileAnalysis {
    const { analyses } = this;
    const unread = analyses.has(fileName) ? [] : [...others].filter((other) => !analyses.has(other));
    const batch = [...new Set([fileName, ...unread.slice(0, this.#analysedCount)])];
    if (unread.length > 0) this.#analysedCount += batch.length;
    const [analysis] = analyses.of(batch);
    if (analysis?.fileName !== fileName) throw new Error(`TypeScript did not load ${fileName}`);
    const inputs = [...this.#withImports([fileName]), ...analysis.dependencies, ...this.#sharedInputs()];
    return { ...analysis, dependencies: [...new Set(inputs)].slice(1) };
  }

  #withImports(fileNames: string[]): Set<string> {
    return this.#listImports(fileNames.flatMap((fileName) => this.engine.sourceFile(fileName) ?? []));
  }

  /** The user's files that every result depends on: those that declare globals, and each package.json that was read. */
  readonly #sharedInputs = once((): string[] => {
    const globalFiles = this.fileNames.filter((path) => !isInstalled(path) && this.scanner.declaresGlobals(path));
    const manifests = [...this.facts.values()]
      .filter(({ question, path, answer }) => question === "content" && answer && path.endsWith("/package.json"))
      .map(({ path }) => unlessUnreadable(() => realPath(path)) ?? path);
    return [...this.#withImports(globalFiles), ...manifests.filter((path) => !isInstalled(path))];
  });
}
