import { hasUnreadInput } from "../contract/entry.js";
import { compareSchemas } from "./schemas/compare.js";
import { NONE } from "./schemas/describe.js";
import { type Meaning, SchemaDocument } from "./schemas/meaning.js";
import { pathTo } from "./schemas/places.js";
import { takes } from "./schemas/questions.js";
import type { Finding, Side } from "./sides.js";
import { lessSafe, verdictOn } from "./verdicts.js";

const AN_OBJECT = { type: "object" };
const NO_ARGUMENTS = { properties: {} };
/** A search for a call that the new schema refuses gives up after this many. */
const MOST_SUSPECTS = 60;
const EXPOSED = lessSafe("It was `@internal`, and a model may now set it.");

export function argumentsOf({ entry, isContract }: Side, ...more: object[]): Meaning {
  const document = new SchemaDocument(entry.parameters, isContract);
  return document.meaningOf(document.root, ...(entry.kind === "schema" ? [] : [AN_OBJECT, ...more]));
}

const namesNoKey = ({ content }: Meaning): boolean =>
  content.branches.every((branch) => branch.properties().size === 0);

/** A call that the old schema takes, and if one can be found, one that the new schema refuses. */
function findCall(suspects: Iterable<unknown>, old: Meaning, now: Meaning): unknown {
  let first: unknown;
  let tries = 0;
  for (const call of suspects) {
    if (call !== undefined && takes(old, call)) {
      if (!takes(now, call)) return call;
      first ??= call;
    }
    if (++tries === MOST_SUSPECTS) break;
  }
  return first;
}

export function compareArguments(old: Side, now: Side): Finding[] {
  // The source text of such an `input` is compared, with the other options.
  if (hasUnreadInput(old.entry) || hasUnreadInput(now.entry)) return [];
  if (JSON.stringify(old.entry.parameters) === JSON.stringify(now.entry.parameters)) return [];
  let [before, after] = [argumentsOf(old), argumentsOf(now)];
  // To JSON Schema, a bare `{ "type": "object" }` takes any keys. Servers write it for a tool that takes none, which
  // others write with empty `properties`.
  if ((old.entry.parameters.properties || now.entry.parameters.properties) && namesNoKey(before) && namesNoKey(after))
    [before, after] = [argumentsOf(old, NO_ARGUMENTS), argumentsOf(now, NO_ARGUMENTS)];
  const said = new Set<string>();
  return compareSchemas(before, after, "arguments").flatMap(({ path, was, now: is, effects, suspects }) => {
    const isExposed = was === NONE && old.entry.internalProperties?.some((key) => path.endsWith(pathTo("", key)));
    const usual = verdictOn(effects, "arguments");
    const verdict = isExposed && usual?.severity === "compatible" ? EXPOSED : usual;
    const [effect] = effects;
    if (effect === "closedByName" || effect === "openedByDefault") {
      // What becomes of unknown keys is an option of each call, which no contract holds. A library changes it for all
      // objects at once, so once is enough to say so.
      if (old.isContract || now.isContract || said.has(effect)) return [];
      said.add(effect);
    }
    const call = verdict?.severity === "breaking" ? findCall(suspects(), before, after) : undefined;
    return verdict ? { path, was, now: is, ...verdict, call } : [];
  });
}
