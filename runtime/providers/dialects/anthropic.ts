import { allNodes } from "../../json/schema-queries.js";
import { checkBudget, sum } from "../budgets.js";
import type { SchemaDialect } from "../lowering/types.js";
import type { OfferedTool } from "../offer.js";
import { isCommonFormat, isPlainPattern } from "./common.js";

export const propertyName = (name: string): string => name.replace(/[^\w.-]|^$/g, "_").slice(0, 64);

export const ANTHROPIC: SchemaDialect = { propertyName };

export const ANTHROPIC_STRICT: SchemaDialect = {
  closed: true,
  recursion: "none",
  propertyName,
  keeps(keyword, value) {
    if (keyword === "format") return value === "uri" || isCommonFormat(value);
    if (keyword === "pattern") return isPlainPattern(value);
    if (keyword === "minItems") return value === 0 || value === 1;
    // An object or a list may have another form in this dialect.
    if (keyword === "default") return typeof value !== "object";
    return keyword === "$ref" || keyword === "additionalProperties";
  },
};

/** Anthropic's limits apply to all the strict tools of a request together. */
export function checkAnthropicStrict(offered: OfferedTool[]): void {
  const tools = offered.filter(({ strict }) => strict);
  checkBudget("Anthropic", tools, 20, "strict tools");
  checkBudget("Anthropic", tools, 24, "optional parameters in strict tools", ({ definition }) =>
    sum(
      allNodes(definition.parameters),
      ({ properties = {}, required = [] }) => Object.keys(properties).length - required.length,
    ),
  );
  checkBudget("Anthropic", tools, 16, "union types in strict tools", ({ definition }) =>
    sum(allNodes(definition.parameters), ({ anyOf, type }) => (anyOf || Array.isArray(type) ? 1 : 0)),
  );
}
