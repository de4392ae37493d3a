import type { GoogleGenAI, Interactions } from "@google/genai";
import { adapt, type Toolset } from "toolsig";

export async function ask(client: GoogleGenAI, model: string, prompt: string, shop: Toolset) {
  const adapted = adapt(shop);
  const tools = adapted.map(({ name, description, jsonSchema }) => ({
    type: "function" as const,
    name,
    description,
    parameters: jsonSchema,
  }));

  async function answer(step: Interactions.FunctionCallStep): Promise<Interactions.FunctionResultStep> {
    const { id, name } = step;
    const ended = await adapted.find((each) => each.name === name)?.run(step.arguments, { id });
    const { text, isError } = ended ?? { text: "There is no such tool.", isError: true };
    return { type: "function_result", call_id: id, name, result: text, is_error: isError };
  }

  let reply = await client.interactions.create({ model, tools, input: prompt });
  // Under any other status the reply is an answer, or was cut off.
  while (reply.status === "requires_action") {
    const calls = (reply.steps ?? []).filter((step) => step.type === "function_call");
    const input = await Promise.all(calls.map(answer));
    reply = await client.interactions.create({ model, tools, input, previous_interaction_id: reply.id });
  }
  return reply;
}
