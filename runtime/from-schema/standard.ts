// The schemas of zod and its like, where `fromSchema` takes JSON Schema.
import type { JsonSchema } from "../json/schema.js";
import { isObject, isRecord } from "../json/values.js";
import { CONVERSION } from "../tools/input.js";
import type { InputSchema } from "../tools/types.js";

const isStandard = (value: unknown): value is InputSchema => "~standard" in Object(value);

/** Gives `written` if it is another library's schema. Throws for one that cannot write its JSON Schema. */
export function asStandard(written: unknown, subject: string): InputSchema | undefined {
  if (isRecord(written) && !isStandard(written) && Object.values(written).some(isStandard))
    throw new TypeError(`${subject} is an object of schemas. Wrap it in z.object().`);
  if (!isStandard(written)) return undefined;
  if ("jsonSchema" in written["~standard"] && "validate" in written["~standard"]) return written;
  throw new TypeError(
    `${subject} cannot write its JSON Schema. Use zod 4.2 or later, or wrap it: z.toJSONSchema(schema) for zod/mini, ` +
      "toStandardJsonSchema(schema) for valibot, Schema.toStandardJSONSchemaV1(Schema.toStandardSchemaV1(schema)) for Effect.",
  );
}

/** A result is cut to one list of properties, where valibot writes `allOf`, and finds its branch of a union by `enum`. */
function forCutting(node: unknown, isConverted: boolean): unknown {
  if (!isRecord(node)) return node;
  const { allOf, ...schema } = node as JsonSchema & { allOf?: JsonSchema[] };
  // Effect writes every struct as open.
  if (isConverted && schema.properties && schema.additionalProperties === true) delete schema.additionalProperties;
  if (schema.const !== undefined && !isObject(schema.const)) {
    schema.enum = [schema.const];
    delete schema.const;
  }
  if (!Array.isArray(allOf)) return allOf === undefined ? schema : node;
  const parts: JsonSchema[] = [schema, ...allOf];
  if (!allOf.every((part) => part.properties && !part.additionalProperties)) return { ...schema, allOf };
  const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(part.properties ?? {})));
  return {
    ...schema,
    type: "object",
    properties,
    required: [...new Set(parts.flatMap((part) => part.required ?? []))],
  };
}

/** The JSON Schema of a result. zod's would refuse a date, which is sent as text. */
export function outputJsonOf(written: unknown, subject: string): unknown {
  const libraryOptions = { ...CONVERSION.libraryOptions, unrepresentable: "any" };
  const options = { ...CONVERSION, libraryOptions };
  const converted = asStandard(written, subject)?.["~standard"].jsonSchema.output(options);
  return written && JSON.parse(JSON.stringify(converted ?? written), (_, node) => forCutting(node, !!converted));
}
