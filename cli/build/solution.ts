import type * as Sync from "typescript7/sync";
import { memoise } from "../../transformer/memoise.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import type { NativeProcess } from "../../transformer/workspace/native-process.js";
import { createSurvey, type Survey } from "../../transformer/workspace/survey.js";
import { countErrors, isPretty, printDiagnostics } from "./diagnostics.js";
import { ProjectBuilder } from "./project.js";
import { type BuildRequest, inBuildOrder, STATUS } from "./request.js";

/** The projects that one command compiles. */
export class Solution {
  readonly #configAt = memoise((path) => this.native.api.parseConfigFile(path));
  readonly #builders = new Map<string, ProjectBuilder>();
  readonly #overrides: Sync.CompilerOptions;
  readonly #survey: Survey;
  readonly #configPaths: string[];
  readonly isPretty: boolean;

  constructor(
    readonly native: NativeProcess,
    private readonly disk: TrackedDisk,
    private readonly request: BuildRequest,
    commandLine: Sync.ParsedCommandLine,
    roots: string[],
  ) {
    const { pretty, ...overrides } = commandLine.options as Sync.CompilerOptions & { pretty?: boolean };
    const [own] = roots.map((root) => this.#configAt(root).options as { pretty?: boolean });
    this.#survey = createSurvey(disk);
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

  /** Builds again after some inputs were edited. */
  buildAfter(edits: string[]): { errors: number; status: number } {
    const edited = new Set(edits);
    for (const builder of this.#builders.values()) {
      const changed = builder.inputs.filter((path) => edited.has(path));
      if (changed.length > 0) builder.noteEdits(changed);
    }
    return this.build();
  }

  /** Prints each project's diagnostics as soon as it is done. */
  build(): { errors: number; status: number } {
    let errors = 0;
    let status: number = STATUS.ok;
    for (const configPath of this.#configPaths) {
      // The projects before this one may have written files that it reads.
      this.disk.lookAgain();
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
        for (const file of [target, `${target}/tsconfig.json`]) this.disk.note("kind", file);
      return references;
    });
  }

  /** Opens a project only when its turn comes, as it may read what the ones before it wrote. */
  #builderFor(configPath: string): ProjectBuilder | undefined {
    const config = this.#configAt(configPath);
    if (config.fileNames.length === 0 && config.errors.length === 0) return undefined;
    const referenced = this.#withReferences([configPath]).slice(0, -1);
    const builder =
      this.#builders.get(configPath) ??
      new ProjectBuilder(this.native, this.#survey, {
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
