// Replaces an answer that is past the budget with a preview, and stores the whole of it.
import type { Pager } from "../call/core.js";
import { reportError } from "../call/report.js";
import type { CallSettings } from "../call/types.js";
import { resolveLimits } from "../errors/limits.js";
import { ToolError } from "../errors/tool-error.js";
import { type Answer, textAnswer } from "../results/answer.js";
import type { ContentBlock } from "../results/blocks.js";
import { partsAnswer, partsText } from "../results/parts.js";
import { budgetOf, fits, leftAfter, partOf } from "./budget.js";
import { isContainer, readData } from "./data.js";
import { handleOf, hashOf } from "./handle.js";
import { type Note, preview } from "./preview.js";
import type { Shelf } from "./store.js";

const noteWith =
  (handle: string): Note =>
  (missing, next) => {
    const call = JSON.stringify({ handle, path: next?.path || undefined, offset: next?.shown });
    return `[Preview. ${missing} Read on with read_result(${call}), or search it.]`;
  };

const noteWithoutHandle: Note = (missing) => `[Preview. ${missing} The rest could not be stored.]`;

/** The whole result is written out, within the bound that a program's results have. */
function withoutLengthLimit(settings: CallSettings): CallSettings {
  const { size, resultLength } = resolveLimits(settings.limits);
  return { ...settings, limits: { ...settings.limits, resultLength: Math.max(size, resultLength) } };
}

/** Pictures and other bytes are sent as they are. The other parts are paged. */
function splitParts({ text, parts, forms = [] }: Answer): { texts: string[]; bytes: ContentBlock[] } {
  if (!parts) return { texts: [text], bytes: [] };
  return {
    texts: forms.flatMap((form) => (form.base64 === undefined ? form.text : [])),
    bytes: parts.filter((_, index) => forms[index]?.base64 !== undefined),
  };
}

/** Parts of which some hold JSON become a list, so that their rows can still be picked and searched. */
function joinTexts(texts: string[]): string {
  const areData = texts.map((text) => texts.length > 1 && isContainer(readData(text)));
  if (!areData.includes(true)) return texts.join("\n");
  return `[${texts.map((text, index) => (areData[index] ? text : JSON.stringify(text)))}]`;
}

export function pagerOf(shelf: Shelf, tokens: number): Pager {
  return {
    fits: (text, { limits }) => fits(text, budgetOf(tokens, limits)),

    async page(write, call, settings, isStored) {
      const lifted = withoutLengthLimit(settings);
      const answer = await write(lifted);
      const budget = budgetOf(tokens, settings.limits);
      if (fits(answer.text, budget)) return answer;
      const { texts, bytes } = splitParts(answer);
      if (fits(texts.join("\n"), leftAfter(partsText(bytes), budget))) return answer;

      const text = joinTexts(texts);
      const value = readData(text);
      const hash = await hashOf(value);
      let note = noteWith(handleOf(hash, call.tool?.hints));
      try {
        if (!isStored) await shelf.put(hash, text, settings.context);
      } catch (error) {
        // The tool has acted, so a failure would only make the model repeat it.
        reportError(error, call, settings);
        note = noteWithoutHandle;
      }
      const shown = preview(value, note, leftAfter(partsText(bytes), partOf(budget)));
      const sent = answer.parts
        ? partsAnswer([{ type: "text", text: shown }, ...bytes], lifted)
        : textAnswer(shown, lifted);
      const error = answer.error && new ToolError(sent.text, { code: answer.error.code, cause: answer.error });
      return { ...answer, ...sent, failed: answer.failed, isPreview: true, ...(error && { error }) };
    },
  };
}
