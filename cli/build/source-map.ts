import { decode, encode } from "@jridgewell/sourcemap-codec";
import { entryOf } from "../../runtime/json/maps.js";

/** A change of length within one line: what stood at `column` or later has moved by `by`. */
export interface Shift {
  line: number;
  column: number;
  by: number;
}

export interface MapCorrection {
  generated: Shift[];
  original: Shift[];
  /** The file as the user wrote it. */
  source: string;
}

const INLINE_MAP = /(?<=^\/\/# sourceMappingURL=data:application\/json;base64,)\S+(?=\s*$(?![\s\S]))/m;

function mover(shifts: Shift[]): (line: number, column: number) => number {
  const byLine = new Map<number, Shift[]>();
  for (const shift of shifts) entryOf(byLine, shift.line, () => []).push(shift);
  return (line, column) =>
    byLine.get(line)?.reduce((moved, shift) => (column >= shift.column ? moved + shift.by : moved), column) ?? column;
}

/** Makes a map of one source file true again after both of its sides were edited within lines. */
export function correctMap(text: string, { generated, original, source }: MapCorrection): string {
  const map: { mappings: string; sourcesContent?: string[] } = JSON.parse(text);
  const [moveGenerated, moveOriginal] = [mover(generated), mover(original)];
  const lines = decode(map.mappings);
  for (const [line, segments] of lines.entries()) {
    for (const segment of segments) {
      segment[0] = moveGenerated(line, segment[0]);
      if (segment.length !== 1) segment[3] = moveOriginal(segment[2], segment[3]);
    }
  }
  map.mappings = encode(lines);
  if (map.sourcesContent) map.sourcesContent = [source];
  return JSON.stringify(map);
}

export function correctInlineMap(code: string, correction: MapCorrection): string {
  return code.replace(INLINE_MAP, (data) =>
    Buffer.from(correctMap(Buffer.from(data, "base64").toString(), correction)).toString("base64"),
  );
}
