// Older drafts, OpenAPI and schema generators have other ways to say what the decoder enforces.
import { isRecord, type PlainObject, sameJson } from "../json/values.js";
import { compiles, onlyDescribes } from "./keywords.js";

/** The keywords of a group depend on each other, so two schemas that both use a group cannot simply be merged. */
const GROUPS = [/roperties$/, /^(prefixI|additionalI|i)tems$/];

function canMerge(outer: PlainObject, inner: PlainObject): boolean {
  const agree = (key: string): boolean => onlyDescribes(key) || !(key in inner) || sameJson(outer[key], inner[key]);
  const bothUse = (group: RegExp): boolean =>
    [outer, inner].every((schema) => Object.keys(schema).some((key) => group.test(key)));
  return Object.keys(outer).every(agree) && !GROUPS.some(bothUse);
}

/** Without the `u` flag, a pattern may have `\@`, a lone brace or `[\w-.]`. With it, those must be written otherwise. */
function forUnicode(pattern: string): string {
  const hex = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;
  const escapes = (text: string): string =>
    text.replace(/\\(.)/gs, (whole, character) => (/[ -/:-@[-`{-~]/.test(character) ? hex(character) : whole));
  return pattern.replace(
    /(\\[pPu]\{.*?\}|\{\d+,?\d*\})|(\[(?:\\.|[^\]\\])*\])|(\\.)|[\]{}]/gs,
    (lone, kept, set, escaped) => {
      if (set) return escapes(set).replace(/(?<=\\[dsw])-|-(?=\\[dsw])/gi, hex);
      return kept ?? (escaped ? escapes(escaped) : hex(lone));
    },
  );
}

/** Rewrites OpenAPI's formats as the keywords that say the same. */
function respellFormat(schema: PlainObject): void {
  const format = String(schema.format);
  const [isInteger, unsigned, bits] = /^(u)?int(8|16|32|64|128)?$/.exec(format) ?? [];
  const types = [schema.type].flat();
  if (isInteger && (types.includes("integer") || types.includes("number"))) {
    const narrow = (keyword: string, pick: typeof Math.min, bound: number): void => {
      const { [keyword]: written = bound } = schema;
      if (typeof written === "number") schema[keyword] = pick(written, bound);
    };
    // The decoder takes no integer beyond 53 bits, so 64 bits or more need no bounds.
    const count = Number(bits) < 64 && 2 ** (Number(bits) - (unsigned ? 0 : 1));
    if (unsigned || count) narrow("minimum", Math.max, unsigned ? 0 : -count);
    if (count) narrow("maximum", Math.min, count - 1);
    const integers = types.map((type) => (type === "number" ? "integer" : type));
    schema.type = Array.isArray(schema.type) ? integers : integers[0];
  } else if (format === "byte") schema.contentEncoding ??= "base64";
  else if (format === "json") schema.contentMediaType ??= "application/json";
  else if (!/^(float|double|decimal|password|binary)$/.test(format)) return;
  delete schema.format;
}

/** Gives a shallow copy of one schema node in the decoder's spelling. Formats are left alone unless `readsFormats`. */
export function respellNode(written: PlainObject, readsFormats: boolean): PlainObject {
  // References are linked by now, so the keywords that only name or hold their targets can go.
  const { $defs, definitions, $id, id, $anchor, discriminator, nullable, allOf, ...schema } = written;
  const [member, ...moreMembers] = [allOf].flat().map((each) => (each === true ? {} : each));
  if (isRecord(member) && moreMembers.length === 0 && canMerge(schema, member)) {
    // The member's `nullable` does not widen a type that is also stated outside it.
    const isNullable = nullable === true || (!schema.type && member.nullable);
    return respellNode({ ...member, ...schema, nullable: isNullable }, readsFormats);
  }
  if (allOf !== undefined) schema.allOf = allOf;

  if (nullable === true) {
    if (!schema.type || schema.$ref || schema.anyOf || schema.oneOf || "const" in schema) {
      const { description, default: fallback, ...branch } = schema;
      return { description, default: fallback, anyOf: [branch, { type: "null" }] };
    }
    schema.type = [...new Set([schema.type, "null"].flat())];
    if (Array.isArray(schema.enum)) schema.enum = [...new Set([...schema.enum, null])];
  }
  for (const [bound, exclusive] of [
    ["minimum", "exclusiveMinimum"],
    ["maximum", "exclusiveMaximum"],
  ] as const) {
    if (schema[exclusive] === false) delete schema[exclusive];
    else if (schema[exclusive] === true && bound in schema) {
      schema[exclusive] = schema[bound];
      delete schema[bound];
    }
  }
  if (Array.isArray(schema.items) && !schema.prefixItems) {
    if (schema.items.length > 0) schema.prefixItems = schema.items;
    schema.items = schema.additionalItems ?? {};
  }
  delete schema.additionalItems;
  if (typeof schema.pattern === "string" && !compiles(schema.pattern, "u") && compiles(schema.pattern, "")) {
    schema.pattern = forUnicode(schema.pattern);
  }
  if (readsFormats && typeof schema.format === "string") respellFormat(schema);
  return schema;
}
