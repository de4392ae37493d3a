// What TypeScript's types cannot say goes into comments, in the tags that toolsig itself reads.
import type { JsonSchema } from "../../json/schema.js";

const TAGS = [
  ...(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"] as const),
  ...(["pattern", "format", "contentEncoding", "minItems", "maxItems"] as const),
];

/** The bounds and other facts that belong to a type wherever it is used. */
export function tagsOf(schema: JsonSchema): string[] {
  const tags = TAGS.flatMap((tag) => (schema[tag] === undefined ? [] : `@${tag} ${schema[tag]}`));
  if (schema.uniqueItems) tags.push("@uniqueItems");
  if (schema.propertyNames) tags.push(`@propertyNames ${JSON.stringify(schema.propertyNames)}`);
  return tags;
}

/** The tags that belong to one use of a type, such as one property. */
export function remarksOf({ description, default: fallback, examples = [], deprecated }: JsonSchema): string[] {
  return [
    ...(deprecated && !description?.includes("Deprecated") ? ["@deprecated"] : []),
    ...(fallback === undefined ? [] : [`@default ${JSON.stringify(fallback)}`]),
    ...examples.map((example) => `@example ${JSON.stringify(example)}`),
  ];
}

export type CommentStyle = (text: string) => string;

/** For editors, which show these on hover. Only the two characters that end one could let a user's text out of it. */
export const docComment: CommentStyle = (text) => `/** ${text.replaceAll("*/", "*\\/")} */ `;

/** For models, since these take fewer tokens. A line that begins with `@ts-` would instruct the compiler. */
export const lineComment: CommentStyle = (text) =>
  `\n// ${text.replace(/[\n\r\u2028\u2029]+/g, "\n// ").replaceAll("@ts-", "@ ts-")}\n`;
