// Tools that keep their types, and an agent that relies on those.
import assert from "node:assert/strict";
import type { ToolModel } from "../model/shapes.js";
import { quoted, type Source } from "./source.js";
import { TOOLSIG } from "./toolsig.js";
import { AI_SDK } from "./zod.js";

/** Each one's index exports `tools` as `generateText` takes them. */
export const AGENT_SOURCES = {
  toolsig: {
    name: "typed-toolsig",
    module: (tools) =>
      `import { toolset } from "toolsig";\n${TOOLSIG.module(tools).replace(/\[([^[]*)\];\n$/, "toolset({ $1 });\n")}`,
    gather: (parts) =>
      `import { toAiSdk, toolset } from "toolsig";\nexport const tools = toAiSdk(toolset(${parts.join(", ")}));`,
  },
  zod: {
    ...AI_SDK,
    name: "typed-zod",
    gather: (parts) => `export const tools = { ${parts.map((part) => `...${part}`).join(", ")} };`,
  },
} satisfies Record<string, Source>;

/** It compiles only if the tools' names, inputs and outputs are all typed. */
export function agentModule(tools: ToolModel[]): string {
  const [first, last] = [tools[0], tools.at(-1)];
  assert(first && last);
  return `import { generateText, type InferUITools, type LanguageModel, type UIDataTypes, type UIMessage } from "ai";
import { tools } from "./index.js";

export async function ask(model: LanguageModel, prompt: string): Promise<number | undefined> {
  const { toolResults } = await generateText({ model, prompt, tools, activeTools: ${quoted([first.name, last.name])} });
  for (const result of toolResults) {
    if (!result.dynamic && result.toolName === "${first.name}") return result.output.received.length;
  }
  // @ts-expect-error
  await generateText({ model, prompt, tools, activeTools: ["noSuchTool"] });
}

export function show({ parts }: UIMessage<unknown, UIDataTypes, InferUITools<typeof tools>>): unknown {
  for (const part of parts) {
    if (part.type !== "tool-${last.name}" || part.state !== "output-available") continue;
    // @ts-expect-error
    part.input.noSuchArgument;
    return [part.input.${last.parameters[0]?.name}, part.output.received.length];
  }
}
`;
}
