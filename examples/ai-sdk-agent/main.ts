// An agent on the AI SDK. Needs `ai@7`, `@ai-sdk/openai` and OPENAI_API_KEY.
//   node --import toolsig/register main.ts "How many days are there from New Year 2030 to Easter?"
import { openai } from "@ai-sdk/openai";
import { isStepCount, ToolLoopAgent } from "ai";
import { toAiSdk, tool, toolset } from "toolsig";

const DAY_MS = 86_400_000;

/** Counts the days from one moment to another */
const daysBetween = tool((from: Date, to: Date) => (to.getTime() - from.getTime()) / DAY_MS);

const agent = new ToolLoopAgent({
  model: openai(process.env.MODEL ?? "gpt-5"),
  tools: toAiSdk(toolset({ daysBetween })),
  stopWhen: isStepCount(10),
});

const { text } = await agent.generate({ prompt: process.argv[2] ?? "How many days are there in the year 2032?" });
console.log(text);
