// An installed package's comments were written for people, and a model is charged for them on every request.

/** Only these are taken for HTML, so that `<bucket-name>` and `Array<string>` stay. */
const BLOCKS = "p|div|ul|ol|dl|pre|table|blockquote|h[1-6]|note|important|warning";
const INLINES = "a|b|i|em|strong|span|br|li|dt|dd|tr|td|th|sup|sub|img|code|tt";
/** The first alternative passes over a code span, in which markup is text. */
const MARKUP = new RegExp(
  `(\`[^\`\\n]*\`)|</?(?:(${BLOCKS})|(${INLINES}))(?:\\s[^<>]*)?/?>|!?\\[((?:[^[\\]]|\\[[^[\\]]*\\])*)\\]\\((?:[^()\\s]|\\([^()\\s]*\\))*(?: "[^"]*")?\\)`,
  "g",
);
const INLINE_TEXT: Record<string, string> = { code: "`", tt: "`", br: " ", dt: "\n", dd: " ", td: " " };
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", nbsp: " " };

/** A heading, or a note that comes before the description itself. */
const ASIDE = /^(?:#|>)/;
/** A later paragraph is kept where it starts by giving a value's choices, bounds or default. */
const FACT =
  /^\W*(?:(?:the |by )?defaults?|(?:valid|possible|allowed|supported) (?:values?|range)|(?:min|max)imum|(?:length )?constraints?|can be one of)\b/i;
/** A sentence that only sends its reader to a page, which a model cannot open. */
const POINTER =
  /^(?:For (?:\w+ )?(?:information|details)\b.*\b(?:see|refer to|visit|go to)\b|Learn more\b|(?:See|Refer to|Visit)\b.*https?:\/\/)/;
const LIST_ITEM = /^(?:[-*]|\d+\.) /;

export const sentencesOf = (line: string): string[] => line.split(/(?<=[.!?]"?) (?=[A-Z])/);

function withoutMarkup(text: string): string {
  return text
    .replace(/<(note|important|warning)>\s*(?:<p>)?/g, "\n\n> ")
    .replace(/<li>\s*(?:<p>)?/g, "\n- ")
    .replace(MARKUP, (_, code, block, inline, label) => code ?? label ?? (block ? "\n\n" : (INLINE_TEXT[inline] ?? "")))
    .replace(/&(#?\w+);/g, (whole, name) => (Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] as string) : whole))
    .replace(/\s\(https?:\/\/[^\s()]*\)/g, "");
}

/** A comment's first paragraph on one line, without HTML or link targets. */
export function abridge(text: string): string {
  const paragraphs: string[] = [];
  let takesItems = false;
  for (const block of withoutMarkup(text).split(/\n\s*\n/)) {
    const line = block.replace(/\s+/g, " ").trim();
    if (!line) continue;
    // A list belongs to the paragraph that announces it with a colon.
    const isItem: boolean = takesItems && LIST_ITEM.test(line);
    paragraphs.push(isItem ? `${paragraphs.pop()} ${line}` : line);
    takesItems = isItem || line.endsWith(":");
  }
  const first = paragraphs.find((paragraph) => !ASIDE.test(paragraph)) ?? paragraphs[0];
  return paragraphs
    .filter((paragraph) => paragraph === first || FACT.test(paragraph))
    .flatMap(sentencesOf)
    .filter((sentence) => !POINTER.test(sentence))
    .join(" ");
}
