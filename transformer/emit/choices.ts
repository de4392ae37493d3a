import { entryOf } from "../../runtime/json/maps.js";
import type { JsonType } from "../../runtime/json/schema.js";
import type { Choice } from "../shape.js";
import { type Rendered, sparse, typeKeyword, withProse } from "./rendered.js";

/** How a model writes the choice. */
export const spellingOf = ({ value, name, byName }: Choice): Choice["value"] => (byName && name ? name : value);

function jsonTypeOf(value: Choice["value"]): JsonType {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  return typeof value === "string" ? "string" : "boolean";
}

/** One line for each comment, headed by the choices that share it. */
function legendOf(choices: Choice[]): string | undefined {
  if (!choices.some(({ description }) => description)) return undefined;
  const spellings = new Map<string, Choice["value"][]>();
  for (const choice of choices)
    if (choice.description) entryOf(spellings, choice.description, () => []).push(spellingOf(choice));
  return [...spellings].map(([description, values]) => `${values.join(", ")}: ${description}`).join("\n");
}

/** A spelling that two different values share, as the like-named members of two numeric enums do. */
export function findAmbiguousSpelling(choices: Choice[]): Choice["value"] | undefined {
  const values = new Map(choices.map((choice) => [spellingOf(choice), choice.value]));
  const clash = choices.find((choice) => values.get(spellingOf(choice)) !== choice.value);
  return clash && spellingOf(clash);
}

export function renderChoices(all: Choice[]): Rendered {
  const choices = all.length === 1 ? all : [...new Map(all.map((choice) => [spellingOf(choice), choice])).values()];
  const spellings = choices.map(spellingOf);
  const names = choices.map(({ name, value, byName }) =>
    name && !byName && name.toLowerCase() !== `${value}`.toLowerCase() ? name : null,
  );
  const notes = sparse({
    members: choices.some(({ byName }) => byName) ? choices.map(({ value }) => value) : undefined,
    names: names.some(Boolean) ? names : undefined,
  });
  const schema = { type: typeKeyword(spellings.map(jsonTypeOf)), enum: spellings };
  return withProse({ schema, notes, choices, legend: legendOf(choices) }, undefined);
}
