import { dirname } from "node:path";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { type Fact, type Facts, statusOf } from "../../transformer/staleness/facts.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import { SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { Layout } from "../../transformer/workspace/layout.js";
import { messageOf } from "../process/errors.js";
import { warn } from "../process/output.js";
import { watchFacts } from "../process/watch-facts.js";

/** Other JSON files are left out, since a tool that keeps its data in one would reload itself with each call. */
const affectsTools = (name: string): boolean => SOURCE_FILE.test(name) || /^[jt]sconfig.*\.json$/.test(name);
const isOwn = (name: string): boolean => name !== "node_modules" && !name.startsWith(".");
const isContent = ({ question }: Fact): boolean => question === "content";

function noteSources(disk: TrackedDisk, folder: string): void {
  const { files, directories } = disk.entriesOf(folder);
  for (const name of files.filter(isOwn).filter(affectsTools)) disk.note("content", `${folder}/${name}`);
  for (const name of directories.filter(isOwn)) {
    // A link may lead back to a folder above it.
    if (!statusOf(`${folder}/${name}`).isLink) noteSources(disk, `${folder}/${name}`);
  }
}

/** Serves what `load` gives, and calls it with a new number whenever a source file in the package of `fileName` changes. */
export async function serveAndReload(
  fileName: string,
  load: (generation?: number) => Promise<Toolset>,
  serve: (tools: Toolset) => void,
): Promise<void> {
  const layout = new Layout();
  const { disk } = layout;
  const root = dirname(layout.manifestOf(fileName)?.path ?? fileName);
  let sources: Facts = new Map();
  let generation = 0;

  /** Whether a source file was added, edited or removed since the last call. */
  function takeEdits(): boolean {
    const before = sources;
    sources = new Map();
    disk.lookAgain();
    disk.record(sources, () => noteSources(disk, root));
    return (
      disk.changesIn(before).some(isContent) || [...sources].some(([key, now]) => isContent(now) && !before.has(key))
    );
  }

  async function reload(): Promise<Facts> {
    let loading: Promise<Toolset> | undefined;
    // An edit during a load can pair an old schema with a new function, so only an undisturbed load counts.
    while (takeEdits()) {
      loading = load(++generation);
      await Promise.allSettled([loading]);
    }
    await loading
      ?.then(serve)
      .then(() => warn("reloaded"))
      .catch((error) => warn(`keeping the old tools, since the new ones did not load:\n${messageOf(error)}`));
    return sources;
  }

  takeEdits();
  serve(await load());
  void watchFacts(disk, sources, reload);
}
