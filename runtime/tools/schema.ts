import type { CompiledSchema } from "../compiled/format.js";
import { requireCompiled } from "../compiled/require.js";
import { decodeInput } from "../decode/arguments.js";
import type { Node } from "../decode/node.js";
import { ANYTHING, prepare } from "../decode/prepare.js";
import { type StandardSchema, standardSchema } from "../decode/standard.js";
import type { Limits } from "../errors/limits.js";
import { refusal } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { copyJson } from "../json/values.js";
import { type StrictOutput, strictOutput } from "../lowering/strict-output.js";

type ParseOptions = { unknownKeys?: "refuse" | "drop" | undefined; limits?: Limits | undefined };

/** A type's JSON Schema, with a Standard Schema that turns such JSON into a `T`. */
export interface Schema<T> extends StandardSchema<unknown, T> {
  readonly json: JsonSchema;
  /** The schema in the form that the strict modes of OpenAI and Anthropic both take. */
  readonly strictJson: JsonSchema;
  /** Reads a model's text, in either form, as a `T`. It makes the repairs that arguments get, or throws a `ToolError`. */
  parse(text: string, options?: ParseOptions): T;
}

/**
 * Describes a type for structured output. The transformer supplies `compiled`: never pass it yourself.
 * @example const verdict = schema<{ spam: boolean }>().parse(reply);
 */
export function schema<T>(compiled?: CompiledSchema): Schema<T> {
  const { schema: json, notes } = requireCompiled(compiled, "schema");
  let node: Node | undefined;
  let lowered: StrictOutput | undefined;
  const strict = (): StrictOutput => {
    lowered ??= strictOutput(json);
    return lowered;
  };

  function read(input: unknown, isText: boolean, options: ParseOptions): T {
    node ??= prepare(json, notes);
    const { restorerFor } = strict();
    if (!restorerFor) return decodeInput(node, input, isText, "declared", options) as T;
    const sent = decodeInput(ANYTHING, input, isText, "wire", options);
    const restorer = restorerFor(sent, options.limits);
    const value = restorer ? restorer.restore(sent as never) : sent;
    return decodeInput(node, value, false, "declared", options, undefined, restorer) as T;
  }

  const standard = standardSchema(json, (value) => read(value, false, {}))["~standard"];
  const { output } = standard.jsonSchema;
  // The SDKs' helpers take the input's schema, and always ask for strict mode.
  const input: typeof output = ({ target }) =>
    /^draft-(07|2020-12)$/.test(target)
      ? copyJson(target === "draft-07" ? strict().forOpenAI : strict().forBoth)
      : output({ target });
  return {
    "~standard": { ...standard, jsonSchema: { input, output } },
    json,
    get strictJson() {
      return strict().forBoth;
    },
    parse(text, options = {}) {
      // Blank arguments mean none, but a blank answer is no answer.
      if (!text?.trim()) throw refusal("The answer is empty.", { code: "invalid_json" });
      return read(text, true, options);
    },
  };
}
