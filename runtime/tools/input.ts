// The `input` option: another library's schema stands for a tool's arguments. The decoder checks and repairs their
// shape, and then that library has the last word.
import type { CompiledTool } from "../compiled/format.js";
import { copyAs, type Decoded } from "../decode/decoded.js";
import type { RootNotes } from "../decode/prepare.js";
import type { ParametersSchema } from "../json/schema.js";
import { resolve } from "../json/schema-queries.js";
import { copyJson, sameJson } from "../json/values.js";
import { validate } from "./rules.js";
import type { InputSchema } from "./types.js";

/** Without `errorMode`, valibot writes no JSON Schema for a pipe with `trim()` or `check()` in it. */
export const CONVERSION = { target: "draft-2020-12", libraryOptions: { errorMode: "ignore" } };

/** The decoder and the providers know no `oneOf`, refer only to definitions, and need the root's properties in place. */
function parametersOf(input: InputSchema): ParametersSchema {
  // A quote within a string is escaped, so only keywords match.
  const text = JSON.stringify(input["~standard"].jsonSchema.input(CONVERSION))
    .replaceAll('"oneOf":[', '"anyOf":[')
    // Effect writes this for a struct, whose unknown keys it drops. A misspelt key is to be refused.
    .replaceAll(',"additionalProperties":true', "");
  const { $schema, $ref, $defs, ...own } = JSON.parse(text.replaceAll('"$ref":"#"', '"$ref":"#/$defs/_"'));
  const root = { type: "object", properties: {}, ...($ref && resolve($ref, { $defs })), ...own };
  if (root.type !== "object" || root.anyOf || root.allOf) throw new Error("it is not an object");
  return copyJson({ ...root, $defs: text.includes('"$ref":"#"') ? { ...$defs, _: root } : $defs });
}

/** The compiled data with the schema's arguments in it. */
export function withInput(compiled: CompiledTool, input: InputSchema | undefined): CompiledTool {
  const { schema, args } = compiled;
  try {
    if (!input === (args?.[0] === "@input")) throw new Error("it was not compiled");
    return input
      ? { ...compiled, schema: { ...schema, parameters: parametersOf(input) }, notes: { shapeOnly: true } as RootNotes }
      : compiled;
  } catch (error) {
    throw new TypeError(
      `The tool "${schema.name}" cannot use its input: ${(error as Error).message}. ` +
        "Write a z.object() of zod 4.2 in the tool() call, with z.iso.datetime() for a date.",
    );
  }
}

/** Arguments whose declared form is the schema's output. Each rule and each run of the function is given a copy of it. */
export function throughInput(input: InputSchema, parameters: ParametersSchema, { written, shown }: Decoded): Decoded {
  let output: unknown;
  return {
    written,
    // A default such as `() => randomUUID()` is in the JSON Schema as one sample, which nobody may take for what will run.
    shown: () => (sameJson(parametersOf(input), parameters) ? shown() : written()),
    declared: () => copyAs("declared", output),
    async settle() {
      output = await validate(input, written());
    },
  };
}
