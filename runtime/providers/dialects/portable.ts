import type { SchemaDialect } from "../lowering/types.js";
import { ANTHROPIC_STRICT, propertyName } from "./anthropic.js";
import { OPENAI_STRICT } from "./openai.js";

/** What the strict modes of OpenAI and Anthropic both take, for frameworks that hide which one it is. */
export const PORTABLE_STRICT: SchemaDialect = {
  closed: true,
  allRequired: true,
  recursion: "none",
  refs: "bare",
  propertyName,
  keeps: (keyword, value) => [OPENAI_STRICT, ANTHROPIC_STRICT].every(({ keeps }) => keeps?.(keyword, value)),
};
