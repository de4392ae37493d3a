import { isRecord } from "../../runtime/json/values.js";

/** Valid JSON Schema that the runtime may be unable to enforce. Those of the first kind can also admit more keys. */
const ADMITTING = /^(allOf|oneOf|if|then|else|patternProperties|dependentSchemas|dependencies|unevaluatedProperties)$/;
const NARROWING =
  /^(format|pattern|not|contains|(min|max)(Properties|Contains)|dependentRequired|discriminator|contentEncoding)$/;
const MAPS = /^(properties|\$defs|definitions)$/;
const NESTED = /^(items|prefixItems|anyOf|additionalProperties|propertyNames)$/;

function relax(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(relax);
  if (!isRecord(schema)) return schema;
  const kept = Object.entries(schema).filter(([keyword]) => !ADMITTING.test(keyword) && !NARROWING.test(keyword));
  const isOpened = schema.properties && Object.keys(schema).some((keyword) => ADMITTING.test(keyword));
  return { ...relaxMembers(Object.fromEntries(kept)), ...(isOpened ? { additionalProperties: true } : {}) };
}

/**
 * Drops those keywords below the root, so that a schema admits all that it did, and the rest of it is still checked.
 * At the root they stay, since an API would refuse the whole request for them.
 */
export function relaxMembers(schema: object): object {
  return Object.fromEntries(
    Object.entries(schema).map(([keyword, value]) => {
      if (!MAPS.test(keyword) || !isRecord(value)) return [keyword, NESTED.test(keyword) ? relax(value) : value];
      return [keyword, Object.fromEntries(Object.entries(value).map(([name, member]) => [name, relax(member)]))];
    }),
  );
}
