import { extname } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { CommandError } from "../process/errors.js";
import { readTextFile } from "../process/text.js";

/** Past this many changed lines a diff is slow to make, and no longer readable. */
const MAX_DIFF_LINES = 2000;

/** Undoes what Git and formatters do to a file without changing its meaning. */
function normalise(text: string, path: string): string {
  const lines = `${text.replace(/\r\n?/g, "\n").trimEnd()}\n`;
  try {
    return extname(path) === ".json" ? `${JSON.stringify(JSON.parse(lines), null, 2)}\n` : lines;
  } catch {
    return lines;
  }
}

/** Fails, showing the difference, unless the file holds this text. */
export function checkSaved(path: string, text: string): void {
  const found = readTextFile(path);
  const fix = "Run the same command without --check.";
  if (found === undefined) throw new CommandError(`${path} does not exist. ${fix}`);
  const saved = normalise(found, path);
  if (saved === normalise(text, path)) return;
  const options = { context: 3, maxEditLength: MAX_DIFF_LINES, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(path, path, saved, text, "saved", "current", options);
  throw new CommandError(
    `${path} is out of date. ${fix}\n${diff?.trimEnd() ?? "The differences are too many to show."}`,
  );
}
