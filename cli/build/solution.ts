import type * as Sync from "typescript7/sync";
import { memoise } from "../../transformer/memoise.js";
import type { NativeProcess } from "../../transformer/workspace/native-compiler.js";
import { countErrors, isPretty, printDiagnostics } from "./diagnostics.js";
import { ProjectBuilder } from "./project.js";
import { type BuildRequest, inBuildOrder, STATUS } from "./request.js";

/** The projects that one command compiles. */
export class Solution {
  readonly #configAt = memoise((path) => this.native.api.parseConfigFile(path));
  readonly #builders = new Map<string, ProjectBuilder>();
  readonly #overrides: Sync.CompilerOptions;
  readonly configPaths: string[];
  readonly isPretty: boolean;

  constructor(
    private readonly native: NativeProcess,
    private readonly request: BuildRequest,
    commandLine: Sync.ParsedCommandLine,
    roots: string[],
  ) {
    const { pretty, ...overrides } = commandLine.options as Sync.CompilerOptions & { pretty?: boolean };
    const [own] = roots.map((root) => this.#configAt(root).options as { pretty?: boolean });
    this.#overrides = overrides;
    this.isPretty = isPretty(pretty ?? own?.pretty);
    this.configPaths = request.build || request.checkOnly ? this.#withReferences(roots) : roots;
  }

  get builders(): ProjectBuilder[] {
    return [...this.#builders.values()];
  }

  get outputFolders(): Set<string | undefined> {
    const options = this.configPaths.map((path) => ({ ...this.#configAt(path).options, ...this.#overrides }));
    return new Set(options.flatMap(({ outDir, declarationDir }) => [outDir, declarationDir]));
  }

  /** Prints each project's diagnostics as soon as it is done. */
  build(): { errors: number; status: number } {
    let errors = 0;
    let status: number = STATUS.ok;
    for (const configPath of this.configPaths) {
      const outcome = this.#builderFor(configPath)?.build();
      if (!outcome) continue;
      printDiagnostics(this.native, outcome.diagnostics, this.isPretty);
      errors += countErrors(outcome.diagnostics);
      status = Math.max(status, outcome.status);
    }
    return { errors, status };
  }

  /** Whether a file has come or gone that some config includes. */
  hasOtherRootFiles(): boolean {
    return this.configPaths.some(
      (path) =>
        this.native.api.parseConfigFile(path).fileNames.join("\n") !== this.#configAt(path).fileNames.join("\n"),
    );
  }

  #withReferences(roots: string[]): string[] {
    return inBuildOrder(
      roots,
      (path) => this.#configAt(path).projectReferences?.map((reference) => reference.path) ?? [],
    );
  }

  /** Opens a project only when its turn comes, as it may read what the ones before it wrote. */
  #builderFor(configPath: string): ProjectBuilder | undefined {
    const config = this.#configAt(configPath);
    if (config.fileNames.length === 0 && config.errors.length === 0) return undefined;
    const referenced = this.#withReferences([configPath]).slice(0, -1);
    const builder =
      this.#builders.get(configPath) ??
      new ProjectBuilder(this.native, {
        configPath,
        config,
        overrides: this.#overrides,
        referencedFiles: new Set(referenced.flatMap((path) => this.#configAt(path).fileNames)),
        checkOnly: Boolean(this.request.checkOnly),
      });
    this.#builders.set(configPath, builder);
    return builder;
  }
}
