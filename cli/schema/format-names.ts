/** Kept in a file of their own, so that `--help` loads no provider. */
export const FORMAT_NAMES = [
  "functions",
  "openai",
  "openai-responses",
  "anthropic",
  "gemini",
  "bedrock",
  "ollama",
  "gorilla",
  "ellie",
  "contract",
  "types",
] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];
