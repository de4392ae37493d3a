import { dirname } from "node:path";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { type Facts, statusOf } from "../../transformer/staleness/facts.js";
import type { TrackedDisk } from "../../transformer/staleness/tracked-disk.js";
import { SOURCE_FILE } from "../../transformer/workspace/disk.js";
import { Locator } from "../../transformer/workspace/locator.js";
import { messageOf } from "../process/errors.js";
import { warn } from "../process/output.js";
import { watchFacts } from "../process/watch-facts.js";

/** Other JSON files are left out, since a tool that keeps its data in one would reload itself with each call. */
const affectsTools = (name: string): boolean => SOURCE_FILE.test(name) || /^[jt]sconfig.*\.json$/.test(name);
const isOwn = (name: string): boolean => name !== "node_modules" && !name.startsWith(".");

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
  const locator = new Locator();
  const { disk } = locator;
  const root = dirname(locator.manifestOf(fileName)?.path ?? fileName);
  let sources: Facts = new Map();
  let generation = 0;

  /** Whether a source file was added, edited or removed since the last call. */
  function takeEdits(): boolean {
    const before = sources;
    sources = new Map();
    disk.lookAgain();
    disk.record(sources, () => noteSources(disk, root));
    const added = [...sources].flatMap(([key, fact]) => (before.has(key) ? [] : fact));
    return [...disk.changesIn(before), ...added].some(({ question }) => question === "content");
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
