import { findMismatches } from "../decode/conforms.js";
import type { JsonObject } from "../json/schema.js";
import { copyJson, isRecord } from "../json/values.js";
import type { OfferedTool } from "../providers/offer.js";
import type { Bridge } from "./bridge.js";

/**
 * A tool's `@example`s. Anthropic refuses a request whose example does not fit, so there are none where the model is
 * shown another form of the arguments, nor any that the `parameters` option has ruled out.
 */
export function examplesOf(
  { restorerOf }: Pick<Bridge<unknown>, "restorerOf">,
  { original, definition }: OfferedTool,
): JsonObject[] {
  if (!original.examples || restorerOf(definition)) return [];
  return copyJson(original.examples).filter(
    (each): each is JsonObject => isRecord(each) && findMismatches(original, each).length === 0,
  );
}
