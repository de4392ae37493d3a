import type * as TS from "typescript";

function hasStrictNullChecks(ts: typeof TS, { strictNullChecks, strict }: TS.CompilerOptions): boolean {
  return strictNullChecks ?? strict ?? Number.parseInt(ts.version, 10) >= 6;
}

/**
 * Without `strictNullChecks` the checker erases `null`. A second program over the same parsed files keeps it,
 * so that a schema does not depend on the setting.
 */
export function withStrictNullChecks(ts: typeof TS, program: TS.Program): TS.Program {
  const options = program.getCompilerOptions();
  if (hasStrictNullChecks(ts, options)) return program;
  const host = ts.createCompilerHost(options);
  return ts.createProgram({
    rootNames: program.getRootFileNames(),
    projectReferences: program.getProjectReferences(),
    options: { ...options, strictNullChecks: true, plugins: [] },
    // This spares it resolving every import again.
    oldProgram: program,
    host: {
      ...host,
      getSourceFile: (fileName, ...rest) => program.getSourceFile(fileName) ?? host.getSourceFile(fileName, ...rest),
    },
  });
}
