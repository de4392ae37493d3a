// Decides which of one schema node's keywords the decoder will enforce.
import { quote } from "../errors/messages.js";
import { getOwn, isObject, type PlainObject, sameJson } from "../json/values.js";
import { ENFORCED, isAnnotation, isLeftToServer } from "./keywords.js";
import { isCircular, type Places } from "./references.js";

/** Takes a keyword out of the node, because it cannot be enforced. `what` names it for the author. */
export type Drop = (keyword: string, what?: string) => void;

/** Without the first of these, the second would apply to values that it was not meant for. */
const DEPENDENTS: Record<string, string> = {
  patternProperties: "additionalProperties",
  properties: "additionalProperties",
  prefixItems: "items",
};

export const describeKeyword = (keyword: string, value: unknown): string =>
  quote(keyword) + (isObject(value) ? "" : `: ${quote(value)}`);

const constraintsOf = (schema: PlainObject): string[] => Object.keys(schema).filter((key) => !isAnnotation(key));

/** The decoder merges a union's or a reference's other keywords into its targets, which is right only for these. */
function dropClashes(schema: PlainObject, places: Places, drop: Drop): void {
  const joiner = ["$ref", "anyOf", "oneOf", "const"].find((keyword) => keyword in schema);
  if (!joiner || (joiner === "const" && !schema.enum)) return;
  const branches = (joiner === "$ref" ? [schema] : joiner === "const" ? [] : schema[joiner]) as PlainObject[];
  const keepsType = ({ $ref, type = schema.type }: PlainObject): boolean =>
    sameJson($ref ? (places.get($ref as string) as PlainObject)?.type : type, schema.type);
  for (const keyword of constraintsOf(schema)) {
    if (keyword === joiner || !(joiner in schema) || (keyword === "type" && branches.every(keepsType))) continue;
    // Beside a union there are usually the properties, which matter more than it does.
    drop(joiner.endsWith("Of") ? joiner : keyword, `${quote(keyword)} beside ${quote(joiner)}`);
  }
}

/** Drops each keyword that the decoder would not enforce as it was meant. */
export function dropUnenforced(schema: PlainObject, places: Places, isRemote: boolean, drop: Drop): void {
  for (const keyword of constraintsOf(schema)) {
    const value = schema[keyword];
    if (getOwn(ENFORCED, keyword)?.(value) && !(isRemote && isLeftToServer(keyword, value))) continue;
    drop(keyword);
    drop(getOwn(DEPENDENTS, keyword) ?? keyword);
  }
  const ref = schema.$ref as string | undefined;
  if (ref !== undefined && (!places.has(ref) || isCircular(ref, places))) {
    drop("$ref", `the reference ${quote(ref)}, which leads to no schema in this document,`);
  }
  dropClashes(schema, places, drop);
}
