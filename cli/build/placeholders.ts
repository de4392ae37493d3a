// The compiler emits a text in which a short string stands for each call's data, so it never parses the data itself.
import { decode, encode } from "@jridgewell/sourcemap-codec";
import { appendixOf, type CompiledCall } from "../../transformer/analysis.js";
import { memoise } from "../../transformer/memoise.js";
import { withoutByteOrderMark } from "../../transformer/workspace/disk.js";

const INLINE_MAP = /(?<=^\/\/# sourceMappingURL=data:application\/json;base64,)\S+(?=\s*$(?![\s\S]))/m;
const END_OF_CODE = /(?=\n\/\/# sourceMappingURL=.+\s*$)|$/;

export interface MarkedSource {
  text: string;
  /** Puts the data into the JavaScript that was emitted from `text`, and corrects its source map if that is inline. */
  complete(emitted: string): string;
  /** Makes that JavaScript's source map lead from the completed code to the text that the user wrote. */
  correctMap(emitted: string, map: string): string;
}

/** Tells where a column of the text moves to, if each placeholder in it grows by some number of characters. */
function columnMover(text: string, placeholder: RegExp, growthOf: (found: string) => number) {
  const lines = withoutByteOrderMark(text).split(/\r\n?|[\n\u2028\u2029]/);
  const placeholdersOn = memoise((line: number) => [...(lines[line]?.matchAll(placeholder) ?? [])]);
  return (line: number, column: number): number =>
    placeholdersOn(line)
      .filter(({ 0: found, index }) => index + found.length <= column)
      .reduce((moved, [found]) => moved + growthOf(found), column);
}

export function markCalls(source: string, calls: readonly CompiledCall[]): MarkedSource {
  let stem = "toolsigData";
  while (source.includes(stem)) stem += "_";
  // A string, since the compiler would search every scope for a spelling of an unknown name.
  const placeholder = new RegExp(`"${stem}\\d+"`, "g");

  /** By placeholder: its data, and all that was inserted with it, such as a comma. */
  const marks = new Map<string, { data: string; inserted: string }>();
  let text = "";
  let copied = 0;
  for (const { insertion, addedArguments } of calls.toSorted((a, b) => a.insertion.offset - b.insertion.offset)) {
    const [name, data] = [`"${stem}${marks.size}"`, addedArguments.at(-1) ?? ""];
    const inserted = insertion.text.slice(0, -data.length) + name;
    marks.set(name, { data, inserted });
    text += source.slice(copied, insertion.offset) + inserted;
    copied = insertion.offset;
  }
  text += source.slice(copied);
  const dataFor = (name: string): string => marks.get(name)?.data ?? name;

  function correctMap(emitted: string, json: string): string {
    const map: { mappings: string; sourcesContent?: string[] } = JSON.parse(json);
    const moveGenerated = columnMover(emitted, placeholder, (name) => dataFor(name).length - name.length);
    const moveOriginal = columnMover(text, placeholder, (name) => -(marks.get(name)?.inserted.length ?? 0));
    const lines = decode(map.mappings);
    for (const [line, segments] of lines.entries()) {
      for (const segment of segments) {
        segment[0] = moveGenerated(line, segment[0]);
        if (segment.length !== 1) segment[3] = moveOriginal(segment[2], segment[3]);
      }
    }
    return JSON.stringify({ ...map, mappings: encode(lines), sourcesContent: map.sourcesContent && [source] });
  }

  const complete = (emitted: string): string =>
    emitted
      .replace(INLINE_MAP, (map) =>
        Buffer.from(correctMap(emitted, `${Buffer.from(map, "base64")}`)).toString("base64"),
      )
      .replace(placeholder, dataFor)
      .replace(END_OF_CODE, () => appendixOf(calls));

  return { text, complete, correctMap };
}
