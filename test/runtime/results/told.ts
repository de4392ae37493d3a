import { type AnyTool, type CallOptions, forOpenAI, toolset } from "toolsig";

/** The text that a model is sent for a tool's result. */
export async function toldText(only: AnyTool, options: CallOptions = {}, args = "{}"): Promise<string> {
  const tool_calls = [{ id: "1", function: { name: only.schema.name, arguments: args } }];
  const [answer] = await forOpenAI(toolset(only)).run(
    { choices: [{ message: { tool_calls } }] },
    { onError() {}, ...options },
  );
  return answer.content;
}

export const told = async (only: AnyTool, options?: CallOptions) => JSON.parse(await toldText(only, options));

/** The messages that `onError` is given for one call. */
export async function reported(only: AnyTool): Promise<string[]> {
  const messages: string[] = [];
  await toldText(only, { onError: (error) => messages.push((error as Error).message) });
  return messages;
}
