// The `input` option: another library's schema stands for a tool's arguments. The decoder checks and repairs their
// shape, and then that library has the last word.
import type { CompiledTool } from "../compiled/format.js";
import { copyAs, type Decoded } from "../decode/decoded.js";
import type { RootNotes } from "../decode/prepare.js";
import { quote } from "../errors/messages.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { resolve } from "../json/schema-queries.js";
import { copyJson, isObject, sameJson } from "../json/values.js";
import { validate } from "./rules.js";
import type { InputSchema } from "./types.js";

/** Without `errorMode`, valibot writes no JSON Schema for a pipe with `trim()` or `check()` in it. */
export const CONVERSION = { target: "draft-2020-12", libraryOptions: { errorMode: "ignore" } };

const convert = (input: InputSchema): unknown => input["~standard"].jsonSchema.input(CONVERSION);

/** The decoder and the providers know no `oneOf`, refer only to definitions, and need the root's properties in place. */
function parametersOf(input: InputSchema): ParametersSchema {
  // A quote within a string is escaped, so only keywords match.
  const text = JSON.stringify(convert(input))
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

/** A key of the call, at any depth, that the schema's output lacks. */
function findLostKey(given: unknown, output: unknown): string | undefined {
  if (!isObject(given) || !isObject(output)) return undefined;
  for (const key in given) {
    const lost = key in output ? findLostKey(given[key], output[key]) : key;
    if (lost) return lost;
  }
  return undefined;
}

const isOpen = (branch: JsonSchema): unknown =>
  branch.$ref ?? (branch.properties && branch.additionalProperties !== false);

/**
 * The decoder refuses unknown keys, so elsewhere only a transformation removes one. But zod and valibot take the first open
 * branch that fits and drop the keys of the others, valibot drops a tuple's extra items, and the decoder does not look into `allOf`.
 */
const mayDropKeys = (part: unknown): boolean =>
  isObject(part) &&
  (!!part.allOf ||
    (!!part.prefixItems && (part.items ?? part.maxItems) === undefined) ||
    (Array.isArray(part.anyOf) && part.anyOf.filter(isOpen).length > 1) ||
    Object.values(part).some(mayDropKeys));

/** Arguments whose declared form is the schema's output. Each rule and each run of the function is given a copy of it. */
export function throughInput(input: InputSchema, parameters: ParametersSchema, { written, shown }: Decoded): Decoded {
  let output: unknown;
  return {
    written,
    shown() {
      const filled = shown();
      // A default such as `() => randomUUID()` is in the JSON Schema as one sample, which nobody may take for what will run.
      // A second conversion shows that, but is slow, so it is made only where there is doubt.
      const isTrue = sameJson(filled, output ?? written()) || sameJson(parametersOf(input), parameters);
      return isTrue ? filled : written();
    },
    declared: () => copyAs("declared", output),
    async settle() {
      output = await validate(input, written());
      const lost = findLostKey(written(), output);
      // This is not for the model, which would send the call again without a key such as `dryRun`.
      if (lost && mayDropKeys(convert(input)))
        throw new TypeError(`The input dropped the key ${quote(lost)}. Use strictObject or strictTuple.`);
    },
  };
}
