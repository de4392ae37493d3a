import type * as Sync from "typescript7/sync";
import { entryOf } from "../../runtime/json/maps.js";
import { memoise } from "../../transformer/memoise.js";
import type { NativeProcess } from "../../transformer/workspace/native-process.js";
import type { Scanner } from "../../transformer/workspace/scanner.js";
import { countErrors, isPretty, printDiagnostics } from "./diagnostics.js";
import { ProjectBuilder } from "./project.js";
import { type BuildRequest, inBuildOrder, STATUS } from "./request.js";

/** The projects that one command compiles. */
export class Solution {
  readonly #configAt = memoise((path) => this.native.api.parseConfigFile(path));
  readonly #builders = new Map<string, ProjectBuilder>();
  readonly #overrides: Sync.CompilerOptions;
  readonly #configPaths: string[];
  readonly isPretty: boolean;

  constructor(
    readonly native: NativeProcess,
    private readonly scanner: Scanner,
    private readonly request: BuildRequest,
    commandLine: Sync.ParsedCommandLine,
    roots: string[],
  ) {
    const { pretty, ...overrides } = commandLine.options as Sync.CompilerOptions & { pretty?: boolean };
    const [own] = roots.map((root) => this.#configAt(root).options as { pretty?: boolean });
    this.#overrides = overrides;
    this.isPretty = isPretty(pretty ?? own?.pretty);
    this.#configPaths = request.build || request.checkOnly ? this.#withReferences(roots) : roots;
  }

  get inputs(): string[] {
    return [...this.#builders.values()].flatMap((builder) => builder.inputs);
  }

  prepareForEdits(): void {
    for (const builder of this.#builders.values()) builder.prepareForEdits();
  }

  /** Builds, or builds again after some inputs were edited. Prints each project's diagnostics as soon as it is done. */
  build(edited: readonly string[] = []): { errors: number; status: number } {
    for (const builder of this.#builders.values()) builder.noteEdits(edited);
    let errors = 0;
    let status: number = STATUS.ok;
    for (const configPath of this.#configPaths) {
      // The projects before this one may have written files that it reads.
      this.scanner.disk.lookAgain();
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
    return this.#configPaths.some(
      (path) =>
        this.native.api.parseConfigFile(path).fileNames.join("\n") !== this.#configAt(path).fileNames.join("\n"),
    );
  }

  #withReferences(roots: string[]): string[] {
    return inBuildOrder(roots, (path) => {
      const references = this.#configAt(path).projectReferences?.map((reference) => reference.path) ?? [];
      // Noted here because a reference that does not exist stops the build before the compiler asks for it.
      for (const target of references)
        for (const file of [target, `${target}/tsconfig.json`]) this.scanner.disk.note("kind", file);
      return references;
    });
  }

  /** Opens a project only when its turn comes, as it may read what the ones before it wrote. */
  #builderFor(configPath: string): ProjectBuilder | undefined {
    const config = this.#configAt(configPath);
    if (config.fileNames.length === 0 && config.errors.length === 0) return undefined;
    return entryOf(this.#builders, configPath, () => {
      const referenced = this.#withReferences([configPath]).slice(0, -1);
      const referencedFiles = new Set(referenced.flatMap((path) => this.#configAt(path).fileNames));
      const settings = { configPath, config, referencedFiles, overrides: this.#overrides };
      return new ProjectBuilder(this.native, this.scanner, { ...settings, checkOnly: this.request.checkOnly });
    });
  }
}
