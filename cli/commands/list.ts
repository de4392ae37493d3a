import type { FunctionSchema, JsonSchema } from "../../runtime/json/schema.js";
import type { Toolset } from "../../runtime/tools/toolset-types.js";
import { estimateTokens } from "../../transformer/tokens.js";
import { toolsIn } from "../load/load-tools.js";
import { visible, withOutput } from "../process/output.js";

const SHOWN_CHOICES = 4;

function typeText({ enum: choices, const: only, anyOf, $ref, type, items }: JsonSchema): string {
  if (choices) {
    const shown = choices.slice(0, SHOWN_CHOICES).map((choice) => JSON.stringify(choice));
    return [...shown, ...(choices.length > SHOWN_CHOICES ? ["…"] : [])].join(" | ");
  }
  if (only !== undefined) return JSON.stringify(only);
  if (anyOf) return [...new Set(anyOf.map(typeText))].join(" | ");
  if ($ref) return $ref === "#" ? "object" : $ref.slice($ref.lastIndexOf("/") + 1);
  const item = items && typeText(items);
  const list = item?.includes(" ") ? `(${item})[]` : `${item}[]`;
  return [type ?? "any"]
    .flat()
    .map((name) => (name === "array" && item ? list : name))
    .join(" | ");
}

function parametersText({ parameters: { properties = {}, required = [] } }: FunctionSchema): string {
  return Object.entries(properties)
    .map(([name, schema]) => `${name}${required.includes(name) ? "" : "?"}: ${typeText(schema)}`)
    .join(", ");
}

function table({ schemas }: Toolset): string {
  const costs = schemas.map(estimateTokens);
  const rows = [
    ["TOOL", "~TOKENS", "PARAMETERS"],
    ...schemas.map((schema, index) => [schema.name, `${costs[index]}`, parametersText(schema)]),
    [`${schemas.length} in all`, `${costs.reduce((sum, cost) => sum + cost, 0)}`, ""],
  ];
  const width = rows.reduce((widest, [name = ""]) => Math.max(widest, name.length), 0);
  const lines = rows.map(([name = "", cost = "", rest]) => `${name.padEnd(width)}  ${cost.padStart(7)}  ${rest}`);
  const undescribed = schemas.filter(({ description }) => !description).map(({ name }) => name);
  if (undescribed.length > 0) lines.push("", `Tools with no description: ${undescribed.join(", ")}`);
  return lines.map((line) => `${visible(line).trimEnd()}\n`).join("");
}

export const list = (file: string, options: { run?: boolean }): Promise<void> =>
  withOutput(async (print) => print(table(await toolsIn(file, options))));
