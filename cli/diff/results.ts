import type { ResultType, ResultTypeRef } from "../../runtime/compiled/format.js";
import type { Entry } from "../contract/entry.js";
import { compareSchemas, type Difference } from "./schemas/compare.js";
import { describeMeaning, NONE } from "./schemas/describe.js";
import { type Meaning, SchemaDocument } from "./schemas/meaning.js";
import type { Finding, Side } from "./sides.js";
import { breaking, compatible, verdictOn } from "./verdicts.js";

/** A table of result types as JSON Schema. Its `required` only tells a union's branches apart, and is left out. */
function schemaOfTable(table: ResultType[]): object {
  function convert(type: ResultTypeRef | boolean | undefined): unknown {
    if (typeof type === "number") return { $ref: `#/$defs/${type}` };
    if (typeof type !== "object") return type;
    const { anyOf, properties, prefixItems, items, additionalProperties, hidden = [], required, ...rest } = type;
    // Beside an index signature, a private field is a key that is not sent.
    const named = [...Object.entries(properties ?? {}), ...hidden.map((key) => [key, false] as const)];
    return {
      ...rest,
      ...(properties && { type: "object" }),
      anyOf: anyOf?.map(convert),
      properties:
        properties || named.length > 0
          ? Object.fromEntries(named.map(([key, each]) => [key, convert(each)]))
          : undefined,
      prefixItems: prefixItems?.map(convert),
      items: convert(items),
      additionalProperties: convert(additionalProperties),
    };
  }
  return { $ref: `#/$defs/${table.length - 1}`, $defs: { ...table.map(convert) } };
}

function meaningOf(schema: unknown, { isContract }: Side): Meaning {
  const document = new SchemaDocument(schema, isContract);
  return document.meaningOf(document.root);
}

const sentBy = ({ returns, resultTypes }: Entry): unknown => (resultTypes ? schemaOfTable(resultTypes) : returns);

const isAboutStructure = ({ effects }: Difference): boolean =>
  effects.some((effect) => /Key$|Shape$|^(?:newType|closed|opened)$/.test(effect));

/** A table says what is sent, however large the type. Only `returns` says the rest, such as what is required. */
function differencesOf(old: Side, now: Side): Difference[] {
  const compare = (before: unknown, after: unknown): Difference[] =>
    JSON.stringify(before) === JSON.stringify(after)
      ? []
      : compareSchemas(meaningOf(before, old), meaningOf(after, now), "result");
  const described = compare(old.entry.returns, now.entry.returns);
  if (!(old.entry.resultTypes || now.entry.resultTypes) || !old.isContract || !now.isContract) return described;
  const structural = compare(sentBy(old.entry), sentBy(now.entry)).filter(isAboutStructure);
  return [...structural, ...described.filter((difference) => !isAboutStructure(difference))];
}

export function compareResults(old: Side, now: Side): Finding[] {
  const [before, after] = [old.entry.returns, now.entry.returns];
  if (old.isProvider || now.isProvider) return [];
  if (before && after) {
    return differencesOf(old, now).flatMap(({ path, was, now: is, effects }) => {
      const verdict = verdictOn(effects, "result");
      return verdict ? { path, was, now: is, ...verdict } : [];
    });
  }
  // Whether a server lists a result's schema is an option, which no contract holds.
  if (old.isContract || now.isContract || before === after) return [];
  const described = describeMeaning(meaningOf(before ?? after, old));
  const change = before
    ? { was: described, now: NONE, ...breaking("A result may lack its structured content.") }
    : { was: NONE, now: described, ...compatible("The result now has a schema.") };
  return [{ path: "result", ...change }];
}
