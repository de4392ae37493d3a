import type { ResultType, ResultTypeRef } from "../../runtime/compiled/format.js";
import { requiredOf } from "../../runtime/results/branches.js";
import type { Entry } from "../contract/entry.js";
import { compareSchemas, type Difference } from "./schemas/compare.js";
import { describeMeaning, NONE } from "./schemas/describe.js";
import { type Meaning, SchemaDocument } from "./schemas/meaning.js";
import type { Finding, Side } from "./sides.js";
import { breaking, compatible, verdictOn } from "./verdicts.js";

/** A table of result types as JSON Schema. */
function schemaOfTable(table: ResultType[]): object {
  function convert(type: ResultTypeRef | boolean | undefined): unknown {
    if (typeof type === "number") return { $ref: `#/$defs/${type}` };
    if (typeof type !== "object") return type;
    const { encoded, properties, hidden = [] } = type;
    if (encoded !== undefined) return convert(encoded);
    // Beside an index signature, a private field is a key that is not sent.
    const named = [...Object.entries(properties ?? {}), ...hidden.map((key) => [key, false] as const)];
    return {
      ...type,
      ...(properties && { type: "object" }),
      ...((properties || named.length > 0) && {
        properties: Object.fromEntries(named.map(([key, each]) => [key, convert(each)])),
      }),
      // In 0.2.0's tables, `required` also names a class's methods.
      required: properties && requiredOf(type).filter((key) => Object.hasOwn(properties, key)),
      anyOf: type.anyOf?.map(convert),
      prefixItems: type.prefixItems?.map(convert),
      items: convert(type.items),
      additionalProperties: convert(type.additionalProperties),
    };
  }
  return { $ref: `#/$defs/${table.length - 1}`, $defs: { ...table.map(convert) } };
}

function meaningOf(schema: unknown, { isContract }: Side): Meaning {
  const document = new SchemaDocument(schema, isContract);
  return document.meaningOf(document.root);
}

const sentBy = ({ returns, resultTypes }: Entry): unknown => (resultTypes ? schemaOfTable(resultTypes) : returns);

/** The effects that a table can show. 0.2.0's tables do not always say what is required. */
const IN_ANY_TABLE = /Key$|Shape$|^(?:newType|closed|opened)$/;
const IN_NEW_TABLES = /^(?:required|optional)$/;

/** A table says what is sent, however large the type. Only `returns` says the rest, such as descriptions. */
function differencesOf(old: Side, now: Side): Difference[] {
  const compare = (before: unknown, after: unknown): Difference[] =>
    JSON.stringify(before) === JSON.stringify(after)
      ? []
      : compareSchemas(meaningOf(before, old), meaningOf(after, now), "result");
  const described = compare(old.entry.returns, now.entry.returns);
  if (!(old.entry.resultTypes || now.entry.resultTypes) || !old.isContract || !now.isContract) return described;
  const areNew = old.entry.kind && now.entry.kind;
  const isAboutStructure = ({ effects }: Difference): boolean =>
    effects.some((effect) => IN_ANY_TABLE.test(effect) || (areNew && IN_NEW_TABLES.test(effect)));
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
