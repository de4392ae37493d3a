// The hosts that more than one suite drives, each with its own version of the framework.
import { toAiSdk } from "toolsig";
import { askWithInterrupt, toLangChain } from "toolsig/langchain";
import { clientOptions } from "./model.js";
import type { Host } from "./world.js";

export const QUIET = { onError() {} };
export const stored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export const aiSdkHost = ({ generateText, stepCountIs }, createOpenAI): Host => ({
  async converse(world) {
    const model = createOpenAI(clientOptions(world))("test");
    const messages: unknown[] = [{ role: "user", content: "Go." }];
    for (;;) {
      const tools = toAiSdk(world.tools(), QUIET);
      const result = await generateText({
        model,
        tools,
        messages,
        stopWhen: stepCountIs(9),
        telemetry: { isEnabled: false },
      });
      const requests = result.content.filter(({ type }) => type === "tool-approval-request");
      if (requests.length === 0) return;
      await world.settle();
      const content = requests.map(({ approvalId, toolCall }) => ({
        type: "tool-approval-response",
        approvalId,
        approved: world.ask(toolCall.toolName, toolCall.input) !== "no",
      }));
      // A user may answer in any order.
      content.reverse();
      messages.push(...stored(result.responseMessages ?? result.response.messages), { role: "tool", content });
    }
  },
});

/** `build` makes the graph anew for each resumption, as a new process would. */
export const graphHost = ({ Command, MemorySaver }, ChatOpenAI, build): Host => ({
  needsNewIds: true,
  async converse(world) {
    const { apiKey, ...configuration } = clientOptions(world);
    const model = new ChatOpenAI({ model: "test", apiKey, configuration });
    const checkpointer = new MemorySaver();
    for (let input = { messages: [{ role: "user", content: "Go." }] }; ; ) {
      const tools = toLangChain(world.tools(), { ...QUIET, approve: askWithInterrupt });
      const state = await build({ model, tools, checkpointer }).invoke(input, { configurable: { thread_id: "1" } });
      const question = state.__interrupt__?.[0]?.value;
      if (!question) return;
      await world.settle();
      const approved = world.ask(question.name, question.arguments) !== "no";
      input = new Command({ resume: { key: question.key, approved } });
    }
  },
});
