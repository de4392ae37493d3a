import { type StandardSchema, standardSchema } from "../../decode/standard.js";
import { ToolError } from "../../errors/tool-error.js";
import type { JsonSchema } from "../../json/schema.js";
import { copyJson } from "../../json/values.js";

// The SDK knows its own schemas and errors by these symbols, so that several copies of it can work together.
const SDK_SCHEMA = Symbol.for("vercel.ai.schema");
const VALIDATION_ERROR = Symbol.for("vercel.ai.error.AI_TypeValidationError");
const SANDBOX_ERROR = Symbol.for("vercel.run.error.RunError");

/** Under this key, an `inputSchema` has a check that tells `onCall` nothing. It gives the input, or `undefined`. */
export const UNREPORTED: unique symbol = /* @__PURE__ */ Symbol.for("toolsig.unreported");

/** The SDK's code mode tells a program only "Host tool failed.", unless the error is marked as fit to show. */
export function shownInCodeMode(error: ToolError): ToolError {
  Reflect.defineProperty(error, SANDBOX_ERROR, { value: true });
  return error;
}

/**
 * A schema in the SDK's own form, which it sends unchanged. It would close the open objects of a Standard Schema, and
 * garble that one's messages. It is a Standard Schema too, for the types and for frameworks that take the SDK's tools.
 */
export function sdkSchema(schema: JsonSchema, check = (value: unknown): unknown => value): StandardSchema<unknown> {
  let copy: JsonSchema | undefined;
  function validate(given: unknown): object {
    try {
      return { success: true, value: check(given) };
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      // The SDK would wrap any other error in one that quotes all the arguments back to the model.
      Object.defineProperties(error, { [VALIDATION_ERROR]: { value: true }, value: { value: given } });
      return { success: false, error };
    }
  }
  const own = {
    get jsonSchema() {
      copy ??= copyJson(schema);
      return copy;
    },
    [SDK_SCHEMA]: true,
    validate,
  };
  return Object.assign(own, standardSchema(schema, check));
}
