// Dialects for a request whose server is not known: one for the frameworks' strict mode, and two for the `portable` option.
import type { Json, JsonSchema } from "../../json/schema.js";
import { mapNodes } from "../../json/schema-queries.js";
import { withoutRefs } from "../recursion.js";
import type { SchemaDialect } from "../types.js";
import { ANTHROPIC_STRICT, checkAnthropicStrict, propertyName } from "./anthropic.js";
import { identifierName } from "./gemini.js";
import { grammarPattern } from "./grammars.js";
import { checkOpenAIStrict, OPENAI_STRICT } from "./openai.js";
import { respellStrict, withEnumOf, withoutTypeLists } from "./respell.js";

/** What the strict modes of OpenAI and Anthropic both take, for frameworks that hide which one it is. */
export const COMMON_STRICT: SchemaDialect = {
  closed: true,
  allRequired: true,
  recursion: "none",
  refs: "bare",
  propertyName,
  pattern: grammarPattern,
  keeps: (...keyword) => [OPENAI_STRICT, ANTHROPIC_STRICT].every(({ keeps }) => keeps(...keyword)),
  respell: respellStrict,
  checkLimits(tools) {
    checkOpenAIStrict(tools);
    checkAnthropicStrict(tools);
  },
};

/**
 * Gemini's older schemas take only strings in an enum, and no empty one. xAI refuses a slash:
 * https://github.com/NousResearch/hermes-agent/pull/28122
 */
const isPortableChoice = (choice: Json): boolean => typeof choice === "string" && /^[^/]+$/.test(choice);

function respellPortable(root: JsonSchema, isStrict: boolean): JsonSchema {
  return mapNodes(respellStrict(withoutTypeLists(withoutRefs(root))), (node) => {
    // Strict modes demand this keyword, and Gemini's older schemas lack it.
    if (!isStrict) delete node.additionalProperties;
    return withEnumOf(node, isPortableChoice);
  });
}

/**
 * The `portable` option: each node has one type or is an `anyOf`, and all but the basic keywords are in descriptions.
 * Moonshot refuses a node with no type, and a description beside `$ref`: https://github.com/MoonshotAI/kimi-cli/issues/2061
 */
const portable = (isStrict: boolean): SchemaDialect => ({
  closed: true,
  ...(isStrict && { allRequired: true }),
  refs: "none",
  propertyName: identifierName,
  keeps: (keyword) => keyword === "$ref" || keyword === "additionalProperties",
  respell: (root) => respellPortable(root, isStrict),
});

export const PORTABLE: SchemaDialect = /* @__PURE__ */ portable(false);
export const PORTABLE_STRICT: SchemaDialect = /* @__PURE__ */ portable(true);
