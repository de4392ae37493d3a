import { issueText } from "../errors/messages.js";
import { type Path, ToolError } from "../errors/tool-error.js";
import type { JsonSchema } from "../json/schema.js";
import { isObject } from "../json/values.js";

type Converter = (options: { readonly target: string }) => Record<string, unknown>;

/** What a Standard Schema's `validate` gives. */
type StandardResult<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly issues: readonly { readonly message: string; readonly path?: Path }[] };

/** Both a Standard Schema and a Standard JSON Schema (https://standardschema.dev). It validates synchronously. */
export interface StandardSchema<Input, Output = Input> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "toolsig";
    readonly validate: (value: unknown) => StandardResult<Output>;
    readonly jsonSchema: { readonly input: Converter; readonly output: Converter };
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

/** Draft 7 has no `prefixItems`, and providers refuse its own tuples, so only the validator checks positions. */
function loosenTuple(_key: string, value: unknown): unknown {
  if (!isObject(value) || !Array.isArray(value.prefixItems)) return value;
  const { prefixItems, items, ...rest } = value;
  const isClosed = Number(rest.maxItems) <= prefixItems.length;
  return { ...rest, items: { anyOf: isClosed ? prefixItems : [...prefixItems, items ?? {}] } };
}

export function standardSchema<Input, Output>(
  schema: JsonSchema,
  check: (value: unknown) => Output,
): StandardSchema<Input, Output> {
  // A fresh copy each time, since frameworks change what they are given.
  const convert: Converter = ({ target }) => {
    if (target !== "draft-2020-12" && target !== "draft-07") throw new Error(`toolsig cannot write ${target} schemas.`);
    return JSON.parse(JSON.stringify(schema, target === "draft-07" ? loosenTuple : undefined));
  };
  function validate(value: unknown): StandardResult<Output> {
    try {
      return { value: check(value) };
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      const issues = error.issues.map((issue) => ({ message: issueText(issue), path: issue.path }));
      return { issues: issues.length > 0 ? issues : [{ message: error.message }] };
    }
  }
  return { "~standard": { version: 1, vendor: "toolsig", validate, jsonSchema: { input: convert, output: convert } } };
}
