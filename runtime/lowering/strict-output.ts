// The strict forms of a `schema<T>()`. Its `parse` is not told which form the model saw, so it must read them all.

import { mismatchesWith } from "../decode/conforms.js";
import { prepare } from "../decode/prepare.js";
import type { Restorer } from "../decode/restorer.js";
import type { Limits } from "../errors/limits.js";
import type { JsonSchema, ParametersSchema } from "../json/schema.js";
import { heldUnder, othersOf, resolve } from "../json/schema-queries.js";
import { OPENAI_STRICT } from "./dialects/openai.js";
import { COMMON_STRICT } from "./dialects/portable.js";
import { respellStrict, withoutTypeLists } from "./dialects/respell.js";
import { lowerParameters } from "./lower.js";
import { isBox } from "./members.js";
import { unchanged, wayBack } from "./trail.js";
import type { SchemaDialect } from "./types.js";

export interface StrictOutput {
  /** It keeps recursion and bounds, which Anthropic refuses. */
  forOpenAI: JsonSchema;
  forBoth: JsonSchema;
  /** Gives the way back for a value that may be in a strict form. Absent where all forms have the same values. */
  restorerFor: ((sent: unknown, limits: Limits | undefined) => Restorer | undefined) | undefined;
  /** Turns the start of a value in OpenAI's form into the start of a plain one. */
  restorePartial(sent: unknown): unknown;
}

/** Anthropic's helper drops the `items` of a list that may also be null, unless that is written as an `anyOf`. */
const forOutput = (dialect: SchemaDialect): SchemaDialect => ({
  ...dialect,
  keepsMeanings: true,
  respell: (root) => respellStrict(withoutTypeLists(root)),
});

export function strictOutput(written: JsonSchema): StrictOutput {
  const { $ref, ...siblings } = written;
  const root = $ref ? { ...resolve($ref, written), ...siblings } : written;
  // A strict schema must be an object with named keys, so any other type goes in one.
  const isWrapped = root.type !== "object" || (!root.properties && !!othersOf(root));
  const body = isWrapped ? heldUnder("value", written) : (root as ParametersSchema);
  const openAI = lowerParameters(body, forOutput(OPENAI_STRICT));
  const both = lowerParameters(body, forOutput(COMMON_STRICT));
  const forms = [both, openAI].map(({ parameters, restore }) => ({ node: prepare(parameters), restore }));

  function restorerFor(sent: unknown, limits: Limits | undefined): Restorer | undefined {
    const fitting = forms.find(({ node }) => mismatchesWith(node, sent, limits).length === 0);
    const { restore } = fitting ?? openAI;
    if (!isWrapped) return restore && wayBack(restore, limits);
    // The type itself may have a lone key "value", so an object is unwrapped only if it fits, or can be nothing else.
    if (!isBox(sent, "value") || !(fitting || (root.type && !`${root.type}`.includes("object")))) return undefined;
    const box = wayBack(restore ?? unchanged, limits);
    return {
      restore: (value) => (box.restore(value) as { value: unknown }).value,
      path: (path) => box.path(["value", ...path]),
    };
  }

  function restorePartial(sent: unknown): unknown {
    const restored = (openAI.restore ?? unchanged)(sent, { limits: undefined, shown: [], isPartial: true });
    return isWrapped ? Object(restored).value : restored;
  }

  const differs = isWrapped || openAI.restore || both.restore;
  return {
    forOpenAI: openAI.parameters,
    forBoth: both.parameters,
    restorerFor: differs ? restorerFor : undefined,
    restorePartial,
  };
}
