import assert from "node:assert/strict";
import { CONTESTANTS, type Contestant } from "../contestants.js";
import type { Definition } from "../drivers/driver.js";
import { runScript } from "../harness/commands.js";
import { count, leastInBold } from "../harness/figures.js";
import type { Bench, Suite } from "../harness/suite.js";
import { factsOf } from "../model/facts.js";
import { generateTools } from "../model/tools.js";

const { toolsig, typia, aiSdk, zod, valibot } = CONTESTANTS;
const FIELD = [toolsig, typia, aiSdk, zod, valibot];
const TOOLS = 100;

const withoutBoilerplate = (key: string, value: unknown): unknown =>
  key === "$schema" || (typeof value === "string" && value.startsWith("Current Type:")) ? undefined : value;

async function definitionsOf(bench: Bench, contestant: Contestant): Promise<string[]> {
  const tools = generateTools(TOOLS);
  const definitions = await runScript<Definition[]>(bench, "list", await bench.builder.entry(contestant, tools));
  return tools.map((tool) => {
    const definition = definitions.find(({ name }) => name === tool.name);
    const text = JSON.stringify(definition, withoutBoilerplate);
    const isExcused = (fact: string): boolean => contestant === typia && /^"default":\D/.test(fact);
    const missing = factsOf(tool).filter((fact) => !text.includes(fact) && !isExcused(fact));
    assert.deepEqual(missing, [], `${contestant.label} leaves out ${missing.join(" and ")} in ${text}`);
    return text;
  });
}

export const tokens: Suite = async (bench) => {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const lists = await Promise.all(FIELD.map((contestant) => definitionsOf(bench, contestant)));
  const costs = lists.map((list) => countTokens(`[${list.join()}]`));
  return {
    title: "Schema tokens",
    method:
      `o200k tokens in the compact JSON of ${TOOLS} tools' names, descriptions and parameters. Every description, ` +
      "choice, default and constraint was found in each library's output, but for the defaults of flags and choices, " +
      "which typia drops. Neither `$schema` nor typia's note of a type's name is counted.",
    tables: [[FIELD.map(({ label }) => label), leastInBold(costs, count)]],
  };
};
