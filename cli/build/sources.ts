import type * as Sync from "typescript7/sync";

/** A program's files. */
export interface Sources {
  fileNames: readonly string[];
  /** Not from the standard library. */
  all: string[];
  /** Those that this project emits. */
  own: string[];
}

const DECLARATION_FILE = /\.d\.(?:[cm]?ts|[^./]+\.ts)$/;

export function listSources(api: Sync.API, program: Sync.Program, referencedFiles: ReadonlySet<string>): Sources {
  const fileNames = program.getSourceFileNames();
  const metadata = api.batch(...fileNames.map((fileName) => program.getSourceFileMetadata.gen(fileName)));
  const local = fileNames.filter(
    (_, index) => !metadata[index]?.isDefaultLibrary && !metadata[index]?.isFromExternalLibrary,
  );
  return {
    fileNames,
    all: fileNames.filter((_, index) => !metadata[index]?.isDefaultLibrary),
    own: local.filter((fileName) => !DECLARATION_FILE.test(fileName) && !referencedFiles.has(fileName)),
  };
}
