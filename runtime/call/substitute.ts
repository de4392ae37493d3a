// Middleware may give a value in place of the function's: a cached one, or `{ error }` for an exception that it caught.
// The second would be cut to the return type, and what is left would read as a success.
import { leavesOf } from "../json/overlap.js";
import type { JsonSchema } from "../json/schema.js";
import { othersOf, typesOf } from "../json/schema-queries.js";
import { getOwn, isPlain, isRecord, type PlainObject } from "../json/values.js";
import { isVoid, type SentType } from "../results/serialise.js";
import type { CheckedCall } from "./core.js";
import { finishedCalls } from "./perform.js";
import type { Outcome } from "./types.js";

/** A cached row may well have more keys than its type. But an `error` that is dropped was the whole point. */
function isObjectOf(schema: JsonSchema, value: PlainObject): boolean {
  const isDeclared = (key: string): boolean => !!(getOwn(schema.properties, key) ?? othersOf(schema));
  const keys = Object.keys(value);
  return (
    typesOf(schema).includes("object") &&
    (schema.required ?? []).every((key) => key in value) &&
    (value.error ? isDeclared("error") : keys.length === 0 || keys.some(isDeclared))
  );
}

/** Only the top level is compared. Text, and any other value that is sent as it is, speaks for itself. */
function passesFor(value: unknown, type: SentType): boolean {
  if (isVoid(type)) return value === undefined;
  const { returns = {} } = type;
  return leavesOf(returns, returns).some((leaf) => {
    if (typesOf(leaf).length === 0) return true;
    if (value === undefined || value === null) return typesOf(leaf).includes("null");
    const isLiteral = isRecord(value) && isPlain(value) && !value.toJSON;
    return isLiteral ? isObjectOf(leaf, value) : !(value instanceof Error);
  });
}

/** How a call ended for a model. */
export function withoutFalseSuccess(outcome: Outcome, call: CheckedCall): Outcome {
  const { core } = call;
  if (!outcome.ok || !core?.middleware.length || finishedCalls.has(call) || passesFor(outcome.value, core.result))
    return outcome;
  const message =
    "The function did not finish, and middleware gave a value that does not fit its return type. Throw a ToolError to tell the model why.";
  return { ok: false, error: new TypeError(message, { cause: outcome.value }) };
}
