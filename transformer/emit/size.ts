import type { JsonSchema, ParametersSchema } from "../../runtime/json/schema.js";
import { reachedFrom, resolve } from "../../runtime/json/schema-queries.js";
import { type Problem, problems } from "../diagnostics/catalogue.js";

/** A schema of more characters than this, about 5,000 tokens, gets a warning. */
const MOST_CHARACTERS = 20_000;
/** One of more than this, about 100,000 tokens, would fill most of a model's context. */
const MOST_POSSIBLE = 400_000;
const CHARACTERS_PER_TOKEN = 4;
const MOST_NAMED = 3;

const tokensIn = (characters: number): string =>
  Number((characters / CHARACTERS_PER_TOKEN).toPrecision(2)).toLocaleString("en-US");

/** The properties of an object or of a union's branches. */
function propertiesOf(schema: JsonSchema, root: JsonSchema): [name: string, schema: JsonSchema][] {
  const branches = new Set([schema]);
  for (const { $ref, anyOf = [] } of branches)
    for (const each of $ref ? [resolve($ref, root)] : anyOf) branches.add(each);
  return [...new Map([...branches].flatMap(({ properties = {} }) => Object.entries(properties)))];
}

export function findExcessSize(parameters: ParametersSchema): Problem | undefined {
  const { length } = JSON.stringify(parameters);
  if (length <= MOST_CHARACTERS) return undefined;
  if (length > MOST_POSSIBLE) return problems.oversized(`its schema costs about ${tokensIn(length)} tokens`);
  const own = propertiesOf(parameters, parameters);
  // A lone parameter that could not be flattened, such as a union, says nothing about where the weight is.
  const inner = own.length === 1 ? own.flatMap(([, only]) => propertiesOf(only, parameters)) : [];
  const weightOf = (part: JsonSchema): number => JSON.stringify([part, ...reachedFrom([part], parameters)]).length;
  const heaviest = (inner.length > 0 ? inner : own)
    .map(([name, property]) => ({ name, weight: weightOf(property) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_NAMED);
  const named = heaviest.map(({ name, weight }) => `\`${name}\` (${tokensIn(weight)})`);
  return problems.largeSchema(tokensIn(length), named.join(", "));
}
