// Sends every result of some recorded runs through `paged`, and counts o200k tokens.
import { countTokens, decode, encode } from "gpt-tokenizer/encoding/o200k_base";
import { openTool } from "../drivers/paged.js";
import { type RecordedResult, readRuns } from "../model/recorded-runs.js";
import { script } from "./script.js";

const BUDGET = 4000;
const AS_TEXT = { disallowedSpecial: new Set<string>() };

export interface Tally {
  /** Each result counts once for each later request. */
  tokens: number;
  /** Of the large JSON results from which the agent took values, those that still show all of them. */
  complete: number;
}

export interface Replay {
  runs: number;
  whole: Tally;
  cut: Tally;
  paged: Tally;
  /** The values that a preview lacked, and how many of them the first page of a search showed. */
  missing: number;
  found: number;
  /** In tokens, of previews and pages. */
  longestAnswer: number;
  /** In tokens, of the results that got a preview. */
  shortestPaged: number;
}

function valuesIn(data: unknown): string[] {
  return typeof data === "object" && data ? Object.values(data).flatMap(valuesIn) : [`${data}`];
}

/** Short values and plain words could be a coincidence, and a long text is not copied as one value. */
const isDistinctive = (value: string): boolean => value.length >= 6 && value.length <= 120 && /[^a-z]/.test(value);

/** What the agent wrote later, and can have taken from nowhere earlier. */
const usedValues = ({ data, before, after }: RecordedResult): string[] =>
  [...new Set(valuesIn(data))].filter(
    (value) => isDistinctive(value) && after.includes(value) && !before.includes(value),
  );

const shows = (text: string, value: string): boolean =>
  [value, JSON.stringify(value).slice(1, -1)].some((form) => text.includes(form));

await script(async (folder: string): Promise<Replay> => {
  const { send, read } = openTool(true);
  const tally = (): Tally => ({ tokens: 0, complete: 0 });
  const tallies = { whole: tally(), cut: tally(), paged: tally() };
  const found = { runs: 0, missing: 0, found: 0, longestAnswer: 0, shortestPaged: Infinity };
  const measured = (answer: string): string => {
    found.longestAnswer = Math.max(found.longestAnswer, countTokens(answer, AS_TEXT));
    return answer;
  };
  for (const results of readRuns(folder)) {
    found.runs++;
    for (const result of results) {
      const tokens = encode(result.text, AS_TEXT);
      const isLarge = tokens.length > BUDGET;
      const sent = {
        whole: result.text,
        cut: isLarge ? decode(tokens.slice(0, BUDGET)) : result.text,
        paged: measured(await send(result.data ?? result.text)),
      };
      if (sent.paged.startsWith("[Preview")) found.shortestPaged = Math.min(found.shortestPaged, tokens.length);
      const used = isLarge && result.data ? usedValues(result) : [];
      for (const way of ["whole", "cut", "paged"] as const) {
        tallies[way].tokens += countTokens(sent[way], AS_TEXT) * result.requests;
        if (used.length > 0 && used.every((value) => shows(sent[way], value))) tallies[way].complete++;
      }
      for (const search of used.filter((value) => !shows(sent.paged, value))) {
        found.missing++;
        if (shows(measured(await read(sent.paged, { search })), search)) found.found++;
      }
    }
  }
  return { ...found, ...tallies };
});
