// What a model is sent in place of a large result: as much of it as fits, under a note of what is missing.
import type { Json } from "../json/schema.js";
import { shrink } from "../results/shrink.js";
import { type Budget, fits, largest, partOf } from "./budget.js";
import { type Container, isContainer, MOST_DEPTH } from "./data.js";
import { LONGEST_PATH } from "./pointer.js";
import { DITTO, writeWithTables } from "./table.js";
import { lastLines, linesFrom } from "./text.js";
import { type Detail, type Gap, trim } from "./trim.js";

/** Writes the note above a preview. `next` is the main part that is missing, where one is known. */
export type Note = (missing: string, next?: Gap) => string;

/** Where rows must be dropped, strings are cut to this. Ids, names, titles and most links are shorter. */
const SHORT_STRING = 120;
/** They are cut as far as this, if every row then fits. */
const SHORTEST_STRING = 48;
/** How many rows each level of a tree keeps. */
const TREE_ROWS = 30;
/** A table may take far fewer tokens than its JSON, but not fewer than one for this many characters. */
const MOST_SQUEEZED = 60;
/** Nothing tells which part of a text matters, so more of it would seldom spare a search. */
const TEXT_SHARE = 0.6;
/** A log or a command's output often ends with what matters most. */
const TAIL_SHARE = 0.2;

function previewText(text: string, note: Note, budget: Budget): string {
  function write(length: number): string {
    const head = linesFrom(text, 0, Math.ceil(length * (1 - TAIL_SHARE)));
    const tail = lastLines(text, Math.floor(length * TAIL_SHARE));
    const gap: Gap = { path: "", depth: 0, unit: "characters", shown: head.length, total: text.length };
    const missing = `It has ${text.length} characters, and the middle is missing.`;
    return `${note(missing, gap)}\n${head}\n[… ${text.length - head.length - tail.length} characters …]\n${tail}`;
  }
  const longest = (within: Budget): number => largest(text.length - 2, (length) => fits(write(length), within));
  // Under a small budget, the note alone may take that share.
  return write(longest(partOf(budget, TEXT_SHARE)) || longest(budget));
}

/** Missing rows matter more than the ends of strings, and the outermost rows matter most. */
function mainGap(gaps: Gap[]): Gap | undefined {
  const rank = ({ unit, depth }: Gap): number => (unit === "characters" ? Number.MAX_SAFE_INTEGER : depth);
  const lost = ({ shown, total }: Gap): number => total - shown;
  return gaps
    .filter(({ path }) => path.length <= LONGEST_PATH)
    .sort((a, b) => rank(a) - rank(b) || lost(b) - lost(a))[0];
}

function describeGaps(gaps: Gap[], main: Gap | undefined): string {
  if (gaps.length === 0) return "Nothing is missing.";
  const marks = "Each … marks something missing.";
  if (!main) return marks;
  const shown = `It shows ${main.shown} of ${main.total} ${main.unit}${main.path && ` of ${main.path}`}.`;
  return gaps.length > 1 ? `${shown} ${marks}` : shown;
}

/** Tables come first, then shorter strings, and only then fewer rows. */
function previewData(data: Container, note: Note, budget: Budget): string {
  const room = budget.tokens * MOST_SQUEEZED;
  function write(detail: Detail): string | undefined {
    const trimmed = trim(data, detail, room);
    if (!trimmed) return undefined;
    const body = writeWithTables(trimmed.value);
    const main = mainGap(trimmed.gaps);
    const legend =
      body.includes(`,${DITTO}`) || body.includes(`\n${DITTO}`) ? ` ${DITTO} repeats the value above.` : "";
    const text = `${note(describeGaps(trimmed.gaps, main) + legend, main)}\n${body}`;
    return fits(text, budget) ? text : undefined;
  }
  /** The fullest preview that a count from 1 to `most` gives, if any fits. */
  function fullest(most: number, detailOf: (count: number) => Detail): string | undefined {
    const count = largest(most, (each) => !!write(detailOf(each)));
    return count > 0 ? write(detailOf(count)) : undefined;
  }
  const everyRow =
    write({ rows: Infinity, characters: Infinity }) ??
    fullest(budget.length, (count) => ({ rows: Infinity, characters: SHORTEST_STRING + count }));
  if (everyRow) return everyRow;
  const firstRows = fullest(room, (rows) => ({ rows, characters: SHORT_STRING }));
  if (firstRows && !fits(firstRows, partOf(budget, 0.5))) return firstRows;
  // In a tree, one more row at every level may be far too much. Its upper levels then say more than its first branch.
  const upperLevels = fullest(MOST_DEPTH, (count) => ({
    rows: TREE_ROWS,
    characters: SHORT_STRING,
    levels: count - 1,
  }));
  const fuller = (upperLevels?.length ?? 0) > (firstRows?.length ?? 0) ? upperLevels : firstRows;
  if (fuller) return fuller;

  // Even one row of each list is too much, so fields must go too.
  const shrunk = (size: number): string =>
    `${note("Fields, rows and the ends of strings are missing.")}\n${JSON.stringify(shrink(data, size).value)}`;
  return shrunk(largest(budget.length, (size) => fits(shrunk(size), budget)));
}

export const preview = (value: Json, note: Note, budget: Budget): string =>
  isContainer(value) ? previewData(value, note, budget) : previewText(`${value}`, note, budget);
