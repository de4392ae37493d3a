// Counts the tokens of each way to show a model some tools.
import assert from "node:assert/strict";
import { experimental_createCodeModeTool } from "@ai-sdk/code-mode";
import { createBrowserCodeTool } from "@cloudflare/codemode/browser";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { type Toolset, toAiSdk } from "toolsig";
import { declarations, searchable } from "toolsig/search";
import type { Definition } from "../drivers/driver.js";
import { toolsetOf } from "../drivers/rankers.js";
import { script } from "./script.js";

/** The tools' definitions, or the URL of a module that exports them as `tools`, with their return types. */
export type PromptJob = Definition[] | string;

export type PromptTokens = Record<"tools" | "json" | "search" | "declarations" | "aiSdk" | "cloudflare", number>;

/** The mean over a search for each tool, by the first words of its description. */
async function searchTokens(tools: Toolset): Promise<number> {
  const shown = searchable(tools);
  let answers = 0;
  for (const { name, description } of tools.schemas) {
    const query = (description || name).split(/\s+/, 10).join(" ");
    answers += countTokens(String(await shown.invoke("search_tools", { query })));
  }
  return countTokens(JSON.stringify(shown.schemas)) + Math.round(answers / tools.schemas.length);
}

/** Only the declarations are counted, without the instructions and examples around them. */
function aiSdkTypes(tools: Toolset): string {
  const { description } = experimental_createCodeModeTool(toAiSdk(tools));
  const types = String(description).match(/^declare const tools.*?^};$/ms)?.[0];
  assert(types);
  return types;
}

function cloudflareTypes(tools: Toolset): string {
  const described = [...tools].map(({ schema, returns }) => [
    schema.name,
    { description: schema.description, inputSchema: schema.parameters, outputSchema: returns },
  ]);
  return createBrowserCodeTool({ tools: Object.fromEntries(described), description: "{{types}}" }).description;
}

await script(async (job: PromptJob): Promise<PromptTokens> => {
  const tools: Toolset = typeof job === "string" ? (await import(job)).tools : toolsetOf(job);
  return {
    tools: tools.schemas.length,
    json: countTokens(JSON.stringify([...tools].map(({ schema, returns }) => ({ ...schema, returns })))),
    search: await searchTokens(tools),
    declarations: countTokens(declarations(tools)),
    aiSdk: countTokens(aiSdkTypes(tools)),
    cloudflare: countTokens(cloudflareTypes(tools)),
  };
});
