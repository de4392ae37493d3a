// The compiler emits a text in which a short string stands for each call's data, so it never parses the data itself.
import type { CompiledCall } from "../../transformer/analysis.js";
import { correctInlineMap, correctMap, type MapCorrection, type Shift } from "./source-map.js";

export interface MarkedSource {
  text: string;
  /** Puts the data into one file's JavaScript and corrects its source map, which is either `map` or inline. */
  complete(code: string, map?: string): { code: string; map?: string };
}

/** Gives the line and column of each offset, which must be asked for in ascending order. */
function locator(text: string): (offset: number) => { line: number; column: number } {
  const breaks = text.matchAll(/\r\n?|[\n\u2028\u2029]/g);
  let next = breaks.next().value;
  let line = 0;
  let lineStart = text.startsWith("\uFEFF") ? 1 : 0;
  return (offset) => {
    for (; next && next.index < offset; next = breaks.next().value, line++) lineStart = next.index + next[0].length;
    return { line, column: offset - lineStart };
  };
}

export function markCalls(source: string, calls: readonly CompiledCall[]): MarkedSource {
  let stem = "toolsigData";
  while (source.includes(stem)) stem += "_";

  const data: string[] = [];
  const insertions: { end: number; length: number }[] = [];
  let text = "";
  let copied = 0;
  for (const { insertion, addedArguments } of calls.toSorted((a, b) => a.insertion.offset - b.insertion.offset)) {
    const literal = addedArguments.at(-1) ?? "";
    // A string, since the compiler would search every scope for a spelling of an unknown name.
    const inserted = `${insertion.text.slice(0, -literal.length)}"${stem}${data.length}"`;
    data.push(literal);
    text += source.slice(copied, insertion.offset) + inserted;
    copied = insertion.offset;
    insertions.push({ end: text.length, length: inserted.length });
  }
  text += source.slice(copied);

  function complete(emitted: string, map?: string): { code: string; map?: string } {
    const inEmitted = locator(emitted);
    const hasMap = map !== undefined || emitted.includes("//# sourceMappingURL=data:");
    const generated: Shift[] = [];
    const code = emitted.replace(new RegExp(`"${stem}(\\d+)"`, "g"), (name, index: string, offset: number) => {
      const literal = data[Number(index)] ?? name;
      if (hasMap) generated.push({ ...inEmitted(offset + name.length), by: literal.length - name.length });
      return literal;
    });
    if (!hasMap) return { code };

    const inMarked = locator(text);
    const original = insertions.map(({ end, length }) => ({ ...inMarked(end), by: -length }));
    const correction: MapCorrection = { generated, original, source };
    return map ? { code, map: correctMap(map, correction) } : { code: correctInlineMap(code, correction) };
  }

  return { text, complete };
}
