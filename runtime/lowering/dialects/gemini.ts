import type { SchemaDialect } from "../types.js";

export const identifierName = (name: string): string => name.replace(/\W|^(?=\d|$)/g, "_").slice(0, 64);

export const GEMINI: SchemaDialect = {
  recursion: "optional",
  refs: "bare",
  propertyName: identifierName,
  keeps: (keyword) => /^(\$ref|additionalProperties|prefixItems|format|(min|max)(imum|Items))$/.test(keyword),
};
