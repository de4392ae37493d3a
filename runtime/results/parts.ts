// Fits the parts of a result to the limit on length, and to a model that takes only text and pictures.
import { resolveLimits } from "../errors/limits.js";
import { type Answer, textAnswer } from "./answer.js";
import type { ContentBlock } from "./blocks.js";
import { pictureOf, type ToolImage } from "./image.js";
import type { Sender } from "./serialise.js";
import { wellFormed, withinLength } from "./text.js";

/** A part for a model that takes only text: the text that it holds, or a note of what it is. */
function partText(part: ContentBlock): string {
  switch (part.type) {
    case "text":
      return part.text;
    case "image":
    case "audio":
      return `[An ${part.mimeType} ${part.type === "image" ? "picture" : "recording"}, which cannot be shown here]`;
    case "resource_link":
      return `[A link to ${part.name}: ${part.uri}]${part.description ? ` ${part.description}` : ""}`;
    case "resource": {
      const { resource } = part;
      return "text" in resource
        ? `[The resource ${resource.uri}]\n${resource.text}`
        : `[The resource ${resource.uri}, which cannot be shown here]`;
    }
  }
}

export const partsText = (parts: readonly ContentBlock[]): string => parts.map(partText).join("\n");

function base64In(part: ContentBlock): string | undefined {
  const holder = part.type === "resource" ? part.resource : part;
  return "data" in holder ? holder.data : "blob" in holder ? holder.blob : undefined;
}

/** The parts' text shares one limit, and a note stands for what is past it. Pictures and other bytes do not count. */
export function partsWithinLength(parts: readonly ContentBlock[], length: number): readonly ContentBlock[] {
  const isText = (part: ContentBlock): boolean => base64In(part) === undefined;
  let room = length;
  for (const [index, part] of parts.entries()) {
    if (!isText(part)) continue;
    if (partText(part).length > room) {
      const rest = parts.slice(index);
      const text = withinLength(partsText(rest.filter(isText)), room);
      return [...parts.slice(0, index), { type: "text", text }, ...rest.filter((each) => !isText(each))];
    }
    // A line break comes between parts.
    room = Math.max(room - partText(part).length - 1, 0);
  }
  return parts;
}

export function partsAnswer(given: readonly ContentBlock[], sender: Pick<Sender, "limits">): Answer {
  const parts = partsWithinLength(given, resolveLimits(sender.limits).resultLength);
  const forms = parts.map((part) => ({ text: wellFormed(partText(part)), base64: base64In(part) }));
  return { ...textAnswer(partsText(given), sender), isCutOff: parts !== given, parts, forms };
}

/** Text, or a picture. */
export type ShownPart = string | ToolImage;

/** Gives a note to send in place of a picture that a provider would refuse. */
export type PictureTest = (picture: ToolImage) => string | undefined;

/** What a model that takes pictures is sent: plain text, or a list if there is a picture to show. */
export function shownParts({ text, forms = [] }: Answer, noteFor?: PictureTest): string | ShownPart[] {
  const parts = forms.map((form) => pictureOf(form.base64 ?? "") ?? form.text);
  if (parts.every((part) => typeof part === "string")) return text;
  const shown = parts
    .map((part) => (typeof part === "string" ? part : (noteFor?.(part) ?? part)))
    // Providers refuse a blank block of text.
    .filter((part) => typeof part !== "string" || /\S/.test(part));
  return shown.every((part) => typeof part === "string") ? shown.join("\n") : shown;
}

/** The same in the form that most APIs share, where only the block for a picture differs. */
export function shownBlocks<Picture>(
  answer: Answer,
  toPicture: (picture: ToolImage) => Picture,
  noteFor?: PictureTest,
): string | ({ type: "text"; text: string } | Picture)[] {
  const shown = shownParts(answer, noteFor);
  if (typeof shown === "string") return shown;
  return shown.map((part) => (typeof part === "string" ? { type: "text", text: part } : toPicture(part)));
}

/** For messages that hold their pictures apart from their text. `pointer` stands in the text for each picture. */
export function picturesApart(shown: string | ShownPart[], pointer: string): { text: string; pictures: ToolImage[] } {
  const parts = [shown].flat();
  return {
    text: parts.map((part) => (typeof part === "string" ? part : pointer)).join("\n"),
    pictures: parts.filter((part) => typeof part !== "string"),
  };
}
