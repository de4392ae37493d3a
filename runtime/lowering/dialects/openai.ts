import type { JsonSchema } from "../../json/schema.js";
import { allNodes, childrenOf } from "../../json/schema-queries.js";
import { lowerResult } from "../lower.js";
import type { LoweredTool, SchemaDialect } from "../types.js";
import { checkBudget, sumOf } from "./budgets.js";
import { grammarPattern, isCommonFormat, suitsGrammars } from "./grammars.js";
import { repeatForOllama } from "./ollama.js";
import { respellLoose, respellStrict, withoutEscapes } from "./respell.js";

/** llama.cpp takes a property called `$ref` for a reference, and garbles some characters in an open object's names. */
const grammarName = (name: string, isOpen?: boolean): string =>
  name === "$ref" || isOpen ? name.replace(/^\$(?=ref$)|["\\\]^]|[^ -~]/g, "_") : name;

/** What OpenAI, llama.cpp, vLLM and Ollama all take. */
export const OPENAI: SchemaDialect = {
  // OpenAI demands `items` beside `prefixItems`, and llama.cpp then applies `items` to every position.
  noTuples: true,
  propertyName: grammarName,
  pattern: grammarPattern,
  keeps: suitsGrammars,
  respell: (root) => repeatForOllama(respellLoose(root)),
};

/** No grammar is made from the schema of a result, so its tuples can stay. */
const OPENAI_RESULTS: SchemaDialect = { pattern: grammarPattern, keeps: suitsGrammars };

/** A tool's `output_schema`, which must describe an object. A program needs it, being written before any result comes. */
export function openAIOutputSchema({ returns }: { returns: JsonSchema | undefined }): JsonSchema | undefined {
  const schema = returns && lowerResult(returns, OPENAI_RESULTS);
  return schema?.type === "object" ? schema : undefined;
}

export const OPENAI_STRICT: SchemaDialect = {
  closed: true,
  allRequired: true,
  refs: "bare",
  propertyName: (name) => grammarName(withoutEscapes(name)),
  pattern: grammarPattern,
  keeps(keyword, value, node) {
    if (keyword === "format") return isCommonFormat(value);
    const isKnown = /^(\$ref|additionalProperties|pattern|multipleOf|(min|max|exclusiveM..)imum|(min|max)Items)$/;
    return isKnown.test(keyword) && suitsGrammars(keyword, value, node);
  },
  respell: respellStrict,
  checkLimits: checkOpenAIStrict,
};

const depthOf = (schema: JsonSchema): number =>
  (schema.properties ? 1 : 0) + childrenOf(schema).reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0);

const characters = (values: unknown[] = []): number => sumOf(values, (value) => `${value ?? ""}`.length);

/** OpenAI's limits apply to each strict schema alone. */
export function checkOpenAIStrict(tools: LoweredTool[]): void {
  for (const tool of tools) {
    const { parameters } = tool.definition;
    const nodes = allNodes(parameters);
    const names = nodes.flatMap((node) => Object.keys(node.properties ?? {}));
    const choices = nodes.flatMap((node) => node.enum ?? []);
    const definitions = parameters.$defs ?? {};
    const check = (limit: number, what: string, count: number): void =>
      checkBudget("OpenAI", [tool], limit, `${what} in a strict schema`, () => count);

    check(5000, "properties", names.length);
    check(1000, "enum values", choices.length);
    check(120_000, "characters of names and values", characters([...names, ...choices, ...Object.keys(definitions)]));
    for (const root of [parameters, ...Object.values(definitions)]) check(10, "levels of objects", depthOf(root));
    for (const { enum: values = [] } of nodes) {
      if (values.length > 250) check(15_000, "characters in an enum of over 250 values", characters(values));
    }
  }
}
