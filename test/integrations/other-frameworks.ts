// Genkit and TanStack AI, each against OpenAI's API at the client options that it is given.
import { openAICompatible } from "@genkit-ai/compat-oai";
import { chat, StreamProcessor } from "@tanstack/ai";
import { createOpenaiChatCompletions } from "@tanstack/ai-openai";
import { genkit } from "genkit/beta";

export function genkitAt(client) {
  const ai = genkit({ plugins: [openAICompatible({ name: "local", ...client })] });
  return (request) => ai.generate({ model: "local/test", ...request });
}

/** Gives a function that runs until the model is done or must ask, and keeps the messages as a chat page would. */
export function tanStackAt({ apiKey, ...client }) {
  const adapter = createOpenaiChatCompletions("gpt-4o", apiKey, client);
  const page = new StreamProcessor();
  page.addUserMessage("Go.");
  let runs = 0;
  return async (tools, resume?) => {
    const ids = { threadId: "t", parentRunId: resume && `run${runs}`, runId: `run${++runs}` };
    let interrupts = [];
    for await (const chunk of chat({ adapter, tools, messages: page.getMessages(), resume, ...ids })) {
      if (chunk.type === "RUN_ERROR") throw new Error(chunk.message);
      page.processChunk(chunk);
      interrupts = chunk.outcome?.interrupts ?? interrupts;
    }
    return interrupts;
  };
}
