import type * as Sync from "typescript7/sync";

type Ask = (fileNames?: string[]) => readonly Sync.Diagnostic[];

/** Diagnostics of one kind, each file's kept until an edit reaches that file. */
class FileDiagnostics {
  #known: readonly Sync.Diagnostic[] | undefined;
  readonly #stale = new Set<string>();

  forget(fileNames: Iterable<string> | undefined): void {
    if (!fileNames) this.#known = undefined;
    for (const fileName of fileNames ?? []) this.#stale.add(fileName);
  }

  get(ask: Ask): readonly Sync.Diagnostic[] {
    const kept = this.#known?.filter(({ fileName = "" }) => !this.#stale.has(fileName));
    this.#known = kept ? kept.concat(this.#stale.size > 0 ? ask([...this.#stale]) : []) : ask();
    this.#stale.clear();
    return this.#known;
  }
}

/** Asks for the compiler's diagnostics in the stages that `tsc` does: each only if the ones before it found nothing. */
export class TypeCheck {
  readonly #semantic = new FileDiagnostics();
  readonly #declaration = new FileDiagnostics();
  /** Asking for these checks every file, so an empty answer is kept. */
  #hasSoundGlobals = false;

  /** With no files, forgets everything. */
  forget(fileNames?: Iterable<string>): void {
    this.#semantic.forget(fileNames);
    this.#declaration.forget(fileNames);
    if (!fileNames) this.#hasSoundGlobals = false;
  }

  run(program: Sync.Program, checksDeclarations: boolean): Sync.Diagnostic[] {
    const stages = [
      () => program.getSyntacticDiagnostics(),
      () => [...program.getProgramDiagnostics(), ...this.#globalDiagnostics(program)],
      () => this.#semantic.get(program.getSemanticDiagnostics),
      () => (checksDeclarations ? this.#declaration.get(program.getDeclarationDiagnostics) : []),
    ];
    let found: readonly Sync.Diagnostic[] = [];
    for (const stage of stages) if (found.length === 0) found = stage();
    return [...program.getConfigFileParsingDiagnostics(), ...found];
  }

  #globalDiagnostics(program: Sync.Program): readonly Sync.Diagnostic[] {
    const diagnostics = this.#hasSoundGlobals ? [] : program.getGlobalDiagnostics();
    this.#hasSoundGlobals = diagnostics.length === 0;
    return diagnostics;
  }
}
