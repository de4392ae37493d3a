import { requireCodecs } from "../compiled/codec.js";
import type { CompiledSchema } from "../compiled/format.js";
import { optionsAndCompiled } from "../compiled/require.js";
import { type DecodeSettings, decodeInput } from "../decode/arguments.js";
import { prepare } from "../decode/prepare.js";
import type { Schema, Streamed } from "../decode/schema-type.js";
import { standardSchema } from "../decode/standard.js";
import type { Node } from "../decode/types.js";
import { refusal } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { mapNodes, othersOf, typesOf } from "../json/schema-queries.js";
import { copyJson } from "../json/values.js";
import { type StrictOutput, strictOutput } from "../lowering/strict-output.js";
import type { CodecOptions } from "./types.js";

/** The AI SDK closes every object of a Standard Schema, unless its other keys have a schema. */
function withOthersStated(node: JsonSchema): JsonSchema {
  const others = typesOf(node).includes("object") && othersOf(node);
  return others ? { ...node, additionalProperties: others } : node;
}

/**
 * Describes a type for structured output. The transformer supplies `compiled`: never pass it yourself.
 * @example const verdict = schema<{ spam: boolean }>().parse(reply);
 */
export function schema<T>(given?: CodecOptions | CompiledSchema, compiled?: CompiledSchema): Schema<T> {
  const [own, data] = optionsAndCompiled<CodecOptions, CompiledSchema>(given, compiled, "schema");
  const { schema: json, notes } = data;
  const codecs = requireCodecs(own.codecs, data.codecs);
  let node: Node | undefined;
  let lowered: StrictOutput | undefined;
  const strict = (): StrictOutput => {
    lowered ??= strictOutput(json);
    return lowered;
  };

  function read(input: unknown, isText: boolean, options: DecodeSettings): T {
    node ??= prepare(json, notes, codecs);
    const { restorerFor } = strict();
    if (!restorerFor) return decodeInput(node, input, isText, options).declared() as T;
    const sent = decodeInput(prepare({}), input, isText, options).written();
    return decodeInput(node, sent, false, options, [], restorerFor(sent, options.limits)).declared() as T;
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
    get plain() {
      return standardSchema<unknown, T>(mapNodes(json, withOthersStated), (value) => read(value, false, {}));
    },
    partial: (value) => strict().restorePartial(value) as Streamed<T> | undefined,
    parse(text, options = {}) {
      // Blank arguments mean none, but a blank answer is no answer.
      if (!text?.trim()) throw refusal("The answer is empty.", { code: "invalid_json" });
      return read(text, true, options);
    },
  };
}
