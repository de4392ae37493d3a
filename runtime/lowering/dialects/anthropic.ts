import type { JsonSchema } from "../../json/schema.js";
import { allNodes } from "../../json/schema-queries.js";
import type { LoweredTool, SchemaDialect } from "../types.js";
import { checkBudget, sumOf } from "./budgets.js";
import { grammarPattern, isCommonFormat, suitsGrammars } from "./grammars.js";
import { respellLoose, respellStrict } from "./respell.js";

export const propertyName = (name: string): string => name.replace(/[^\w.-]|^$/g, "_").slice(0, 64);

/** Local servers copy Anthropic's API, and frameworks use this dialect for any model, so it suits OpenAI and llama.cpp too. */
export const ANTHROPIC: SchemaDialect = {
  noTuples: true,
  propertyName,
  pattern: grammarPattern,
  keeps: suitsGrammars,
  respell: respellLoose,
};

export const ANTHROPIC_STRICT: SchemaDialect = {
  closed: true,
  recursion: "none",
  propertyName,
  keeps(keyword, value) {
    if (keyword === "format") return value === "uri" || isCommonFormat(value);
    // Anthropic's grammars take no lookaround, named group, backreference, word boundary or Unicode class.
    if (keyword === "pattern") return !/\(\?[^:]|\\[1-9bBkpP]|\\u\{/.test(`${value}`);
    if (keyword === "minItems") return value === 0 || value === 1;
    // An object or a list may have another form in this dialect.
    if (keyword === "default") return typeof value !== "object";
    return keyword === "$ref" || keyword === "additionalProperties";
  },
  respell: respellStrict,
  checkLimits: checkAnthropicStrict,
};

/** Anthropic's limits apply to all the strict tools of a request together. */
export function checkAnthropicStrict(tools: LoweredTool[]): void {
  const check = (limit: number, what: string, count: (node: JsonSchema) => number): void =>
    checkBudget("Anthropic", tools, limit, what, ({ definition }) => sumOf(allNodes(definition.parameters), count));
  const countOptional = ({ properties = {}, required = [] }: JsonSchema): number =>
    Object.keys(properties).length - required.length;
  checkBudget("Anthropic", tools, 20, "strict tools");
  check(24, "optional parameters in strict tools", countOptional);
  check(16, "union types in strict tools", ({ anyOf, type }) => (anyOf || Array.isArray(type) ? 1 : 0));
}
