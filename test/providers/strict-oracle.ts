import { toStrictJsonSchema } from "openai/lib/transform";
import { expect } from "vitest";

/** OpenAI's SDK must find nothing to refuse or repair, but for the empty `required` that Groq refuses. */
export function expectStrict(schema: object) {
  const repaired = JSON.stringify(toStrictJsonSchema(schema)).replaceAll(',"required":[]', "");
  expect(repaired).toBe(JSON.stringify(schema));
}
